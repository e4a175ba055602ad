#include "server/scene/space/two_views/panes.hpp"

#include <algorithm>
#include <memory>

#include <glm/common.hpp>

namespace orrery::scene::space {
namespace {

PaneBox pane_box(const picture::Viewport& frame, const glm::dvec2& corner, const glm::dvec2& size) {
  const glm::ivec2 frame_px{frame.width_px, frame.height_px};
  const glm::dvec2 ratio = glm::dvec2(frame_px) / glm::dvec2(frame.width, frame.height);
  const glm::ivec2 from_px = glm::min(glm::ivec2(glm::round(corner * ratio)), frame_px - 1);
  const glm::ivec2 to_px = glm::clamp(glm::ivec2(glm::round((corner + size) * ratio)), from_px + 1, frame_px);
  PaneBox box{corner, from_px, frame};
  box.viewport.width = size.x;
  box.viewport.height = size.y;
  box.viewport.width_px = to_px.x - from_px.x;
  box.viewport.height_px = to_px.y - from_px.y;
  return box;
}

/// Round an inset, or along the side that meets the first view.
picture::Lines pane_border(Pairing pairing, const PaneBox& box) {
  const glm::vec2 size{box.viewport.width, box.viewport.height};
  picture::Lines lines;
  const auto side = [&](const glm::vec2& from, const glm::vec2& to) {
    constexpr glm::vec4 grey{0.42F, 0.46F, 0.54F, 1};
    lines.segments.push_back({from * size, to * size, grey, grey, 3});
  };
  if (box.corner.x > 0) side({0, 0}, {0, 1});
  if (box.corner.y > 0) side({0, 0}, {1, 0});
  if (pairing == Pairing::inset) {
    side({1, 0}, {1, 1});
    side({0, 1}, {1, 1});
  }
  return lines;
}

void shift_marks(picture::Picture& picture, const glm::dvec2& by) {
  for (picture::Object& object : picture.objects) object.at += by;
  for (picture::Label& label : picture.labels) {
    label.at += glm::vec2(by);
    label.box += glm::vec4(by, 0, 0);
  }
}

bool reaches_into(const picture::Label& label, const PaneBox& box) {
  const glm::dvec2 from = glm::dvec2(label.box.x, label.box.y) - box.corner;
  return from.x + label.box.z > 0 && from.y + label.box.w > 0 && from.x < box.viewport.width &&
         from.y < box.viewport.height;
}

}  // namespace

std::array<PaneBox, 2> pane_boxes(Pairing pairing, const picture::Viewport& frame) {
  const glm::dvec2 size{frame.width, frame.height};
  if (pairing == Pairing::beside) {
    const glm::dvec2 step = size.x >= size.y ? glm::dvec2(size.x / 2, 0) : glm::dvec2(0, size.y / 2);
    return {pane_box(frame, {0, 0}, size - step), pane_box(frame, step, size - step)};
  }
  // At the left, under where a page has its top bars: its sheets and zoom buttons are at the right.
  const double height = 0.38 * std::min(1.15 * size.x, size.y);
  const glm::dvec2 corner{std::min(12.0, 0.03 * size.x), std::min(68.0, 0.18 * size.y)};
  return {pane_box(frame, {0, 0}, size), pane_box(frame, corner, {1.2 * height, height})};
}

picture::Picture joined_picture(Pairing pairing, const picture::Viewport& frame, picture::Picture first,
                                picture::Picture second) {
  const auto boxes = pane_boxes(pairing, frame);
  const PaneBox& cover = boxes[1];
  picture::Picture joined;
  if (pairing == Pairing::inset) {
    joined = std::move(first);
  } else {
    joined = {.viewport = frame, .detail = first.detail, .camera = first.camera, .font = first.font};
    joined.on_paper = first.on_paper;
    joined.labels = std::move(first.labels);
    joined.objects = std::move(first.objects);
    joined.marker = first.marker;
    joined.panes.push_back({std::make_shared<const picture::Picture>(std::move(first)), boxes[0].corner_px});
  }
  joined.milky_way = 0;
  std::erase_if(joined.labels, [&](const picture::Label& label) { return reaches_into(label, cover); });
  for (picture::Object& object : joined.objects) object.hidden = object.hidden || cover.holds(object.at);
  if (joined.marker && cover.holds(joined.marker->at)) joined.marker.reset();

  shift_marks(second, cover.corner);
  for (picture::Object& object : second.objects) object.hidden = object.hidden || !cover.holds(object.at);
  joined.labels.insert(joined.labels.end(), second.labels.begin(), second.labels.end());
  joined.objects.insert(joined.objects.end(), second.objects.begin(), second.objects.end());
  second.drawings.emplace_back(pane_border(pairing, cover));
  joined.panes.push_back({std::make_shared<const picture::Picture>(std::move(second)), cover.corner_px});
  return joined;
}

picture::Picture part_of_picture(Pairing pairing, const picture::Picture& joined, std::size_t view) {
  const auto boxes = pane_boxes(pairing, joined.viewport);
  picture::Picture part{.viewport = boxes.at(view).viewport};
  for (const picture::Label& label : joined.labels) {
    if (reaches_into(label, boxes[1]) == (view == 1)) part.labels.push_back(label);
  }
  for (const picture::Object& object : joined.objects) {
    if (boxes[1].holds(object.at) == (view == 1)) part.objects.push_back(object);
  }
  shift_marks(part, -boxes.at(view).corner);
  return part;
}

}  // namespace orrery::scene::space
