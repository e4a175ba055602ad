#include "server/scene/code_city/framing.hpp"

#include <algorithm>
#include <array>

#include <glm/common.hpp>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace orrery::scene::code_city {
namespace {

double area_of(const ScreenRect& rect) {
  const glm::dvec2 size = glm::max(rect.high - rect.low, 0.0);
  return size.x * size.y;
}

ScreenRect overlap_of(const ScreenRect& a, const ScreenRect& b) {
  return {glm::max(a.low, b.low), glm::min(a.high, b.high)};
}

/// Each panel cuts it off on the side that leaves the most. Panels that leave next to nothing are ignored.
ScreenRect clear_rect(std::span<const ScreenRect> panels) {
  constexpr double least_area = 0.1;
  ScreenRect clear;
  for (const ScreenRect& panel : panels) {
    if (area_of(overlap_of(clear, panel)) == 0) continue;
    const ScreenRect rest = std::ranges::max(
        {overlap_of(clear, {{0, 0}, {panel.low.x, 1}}), overlap_of(clear, {{panel.high.x, 0}, {1, 1}}),
         overlap_of(clear, {{0, 0}, {1, panel.low.y}}), overlap_of(clear, {{0, panel.high.y}, {1, 1}})},
        {}, area_of);
    if (area_of(rest) >= least_area) clear = rest;
  }
  return clear;
}

/// With some of its surroundings, however small it is.
Box with_surroundings(const Box& box) {
  constexpr glm::vec3 surroundings{5, 0, 5};
  return {box.low - surroundings, box.high + surroundings};
}

/// Of a great cycle, a fair sample: this runs on the network thread.
std::optional<Box> box_of_cycle(const city::Model& model, const Choice& choice) {
  constexpr std::size_t most_members = 3000;
  const city::Cycle& cycle = *choice.cycle;
  const auto element_of = [&](std::uint32_t node) {
    return model.city().find(choice.navigator->nodes[node].id);
  };
  std::optional<Box> box;
  const auto take_in = [&](const glm::vec3& point) {
    box = box ? Box{glm::min(box->low, point), glm::max(box->high, point)} : Box{point, point};
  };
  for (std::size_t i = 0; i < cycle.members.size(); i += 1 + cycle.members.size() / most_members) {
    const std::uint32_t element = element_of(cycle.members[i]);
    if (element == city::none) continue;
    take_in(model.block(element).low);
    take_in(model.block(element).high);
  }
  for (const std::uint32_t edge : drawn_edges(cycle)) {
    const std::uint32_t from = element_of(cycle.edges[edge].from);
    const std::uint32_t to = element_of(cycle.edges[edge].to);
    if (from == city::none || to == city::none) continue;
    const picture::Arc arc = model.arc(from, to);
    take_in((arc.from + 2.0F * arc.control + arc.to) / 4.0F);
  }
  return box;
}

/// The middle of its top, and four points near the corners.
constexpr std::array<glm::vec2, 5> top_points{{{0.5, 0.5}, {0.1, 0.1}, {0.9, 0.1}, {0.1, 0.9}, {0.9, 0.9}}};

/// How many of them no tower hides, other than those that stand on it.
std::size_t points_in_sight(const city::Model& model, const Choice& choice, const glm::dvec3& eye) {
  const picture::Block& block = model.block(choice.selected);
  return std::ranges::count_if(top_points, [&](const glm::vec2& share) {
    const glm::dvec3 point = glm::mix(block.low, block.high, glm::vec3(share.x, 1.001F, share.y));
    const auto hit = model.shapes().first_tower(point, eye - point, hidden_groups(choice.layers));
    return !hit || hit->distance > 1 || model.city().is_within(hit->block, choice.selected);
  });
}

Orbit framing_of_selection(const Framer& framer, const Orbit& from, double least_distance = 0) {
  const picture::Block& block = framer.model.block(framer.choice.selected);
  return from.framing({with_surroundings({block.low, block.high}), block.slab ? 0.75 : 0.5,
                       clear_rect(framer.panels), least_distance},
                      framer.viewport);
}

}  // namespace

std::vector<ScreenRect> read_panels(std::string_view text) {
  constexpr std::size_t most_panels = 4;
  std::vector<ScreenRect> panels;
  if (text.empty()) return panels;
  for (const std::string_view part : protocol::split(text, ';')) {
    const std::vector<std::string_view> sides = protocol::split(part, ',');
    const auto side = [&](std::size_t i) {
      const auto number = sides.size() == 4 ? protocol::as_number(sides[i]) : std::nullopt;
      if (number && panels.size() < most_panels) return std::clamp(*number, 0.0, 1.0);
      throw protocol::Error("bad_command",
                            "covered takes up to 4 of left,top,right,bottom, parted by semicolons.");
    };
    panels.push_back({{side(0), side(1)}, {side(2), side(3)}});
  }
  return panels;
}

std::optional<Orbit> Framer::framing(const Orbit& from) const {
  if (choice.selected == city::none) {
    const auto box = choice.cycle != nullptr ? box_of_cycle(model, choice) : std::nullopt;
    if (!box) return std::nullopt;
    return from.framing({with_surroundings(*box), 0.95, clear_rect(panels)}, viewport);
  }
  // The least change comes first. From straight above nothing hides a roof.
  std::optional<Orbit> best;
  std::size_t most_seen = 0;
  for (const double elevation_rad : {0.0, 0.95, 1.2, 1.4, 1.55}) {
    for (const double turn_rad : {0.0, 0.4, -0.4, 0.8, -0.8, 1.3, -1.3}) {
      Orbit side = from;
      side.turn(turn_rad, std::max(elevation_rad - from.elevation_rad, 0.0));
      const Orbit framed = framing_of_selection(*this, side);
      const std::size_t seen = points_in_sight(model, choice, framed.eye());
      if (seen == top_points.size()) return framed;
      if (!best || seen > most_seen) best = framed;
      most_seen = std::max(most_seen, seen);
    }
  }
  return best;
}

std::optional<Orbit> Framer::uncovering(const Orbit& from) const {
  if (choice.selected == city::none) return std::nullopt;
  const picture::Block& block = model.block(choice.selected);
  const picture::Camera camera = from.camera(viewport);
  ScreenRect outline{{1, 1}, {0, 0}};
  for (unsigned i = 0; i < 8; ++i) {
    const glm::dvec3 corner = glm::mix(block.low, block.high, glm::bvec3(i & 1U, i & 2U, i & 4U));
    const auto at = camera.project(corner - from.eye());
    if (!at) return std::nullopt;
    const glm::dvec2 share = glm::clamp(*at / (2.0 * camera.centre), 0.0, 1.0);
    outline = {glm::min(outline.low, share), glm::max(outline.high, share)};
  }
  double covered = 0;
  for (const ScreenRect& panel : panels) covered += area_of(overlap_of(outline, panel));
  // Most of it shows, or enough to fill a good part of the picture.
  if (covered <= 0.25 * area_of(outline) || area_of(outline) - covered > 0.15) return std::nullopt;
  const glm::dvec3 middle = (block.low + block.high) / 2.0F;
  return framing_of_selection(*this, from, glm::dot(middle - from.eye(), camera.forward()));
}

}  // namespace orrery::scene::code_city
