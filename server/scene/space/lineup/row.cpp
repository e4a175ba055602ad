#include "server/scene/space/lineup/row.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "server/scene/common/label_placer.hpp"
#include "server/scene/common/turning.hpp"
#include "server/sky/translations.hpp"

namespace orrery::scene::space {
namespace {

/// Shares of the picture that the row takes, clear of a page's bars.
constexpr glm::dvec2 row_share_across{0.9, 0.56};
constexpr glm::dvec2 row_share_upright{0.74, 0.5};
/// A slot is this much longer than its member.
constexpr double slot_slack = 1.08;

/// Almost fully lit, and from so far that its place in the picture does not stretch it.
ViewState portrait_of(const assets::Library& library, const Target& member, const glm::dvec2& at,
                      double radius_px, const picture::Viewport& viewport) {
  ViewState view{.time = astro::Instant::from_utc(lineup_utc_days), .anchor = member, .target = member};
  view.layers.set(static_cast<std::size_t>(Layer::atmosphere));
  view.star_limit_mag = -30;
  const Ground ground(library, view);
  const glm::dvec3 side =
      member == sun_target
          ? ground.icrf_from_body()[0]
          : turn_about(ground.pole(), 0.2) * glm::normalize(System(library, view).position_m(sun_target));
  const double focal = 30 * std::max({viewport.width, viewport.height, radius_px});
  view.fov_rad = 2 * std::atan(viewport.height / 2 / focal);
  view.offset_m = side * (ground.radius_m() * std::hypot(1, focal / radius_px));
  const auto camera = picture::Camera::with_field(facing(-side, ground.pole()), view.fov_rad, viewport);
  view.icrf_from_eye = turn_between(camera.ray(at), -side) * camera.world_from_eye;
  return view;
}

}  // namespace

LineupRow::LineupRow(const assets::Library& library, const Lineup& lineup, const picture::Viewport& viewport)
    : library_(library), lineup_(lineup), viewport_(viewport), upright_(viewport.height > viewport.width) {
  const glm::dvec2 size =
      upright_ ? glm::dvec2(viewport.height, viewport.width) : glm::dvec2(viewport.width, viewport.height);
  const glm::dvec2 room = size * (upright_ ? row_share_upright : row_share_across);
  const double least_slot_px = std::min((upright_ ? 46 : 96) * viewport.text_scale,
                                        0.7 * room.x / static_cast<double>(lineup.members.size()));

  std::vector<double> lengths_m;
  double most_px_m = HUGE_VAL;
  for (const Target& member : lineup.in_order(library)) {
    const auto object = object_of(library, member);
    // Rings are seen tilted, so they reach half as far up and down.
    const double rings = object->rings_radii();
    const glm::dvec2 width_m = 2 * object->radius_m() * glm::max(glm::dvec2(rings, rings / 2), 1.0);
    lengths_m.push_back(slot_slack * along(width_m));
    most_px_m = std::min(most_px_m, room.y / (upright_ ? width_m.x : width_m.y));
    slots_.push_back({member, 0, 0, object->radius_m()});
  }
  const auto length_px = [&](double px_m) {
    double sum = 0;
    for (const double length_m : lengths_m) sum += std::max(length_m * px_m, least_slot_px);
    return sum;
  };
  // Each round comes nearer from above to the scale at which the row just fits.
  double px_m = most_px_m;
  for (int round = 0; round < 24; ++round) px_m *= std::min(room.x / length_px(px_m), 1.0);
  px_m *= lineup.zoom;

  double end_px = 0;
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    Slot& slot = slots_[index];
    slot.start = end_px;
    slot.length = std::max(lengths_m[index] * px_m, least_slot_px);
    slot.radius *= px_m;
    end_px += slot.length;
  }
  const double half_px = std::min(room.x, end_px) / 2;
  start_px_ = size.x / 2 - std::clamp(from_start_px(lineup.middle), half_px, end_px - half_px);
}

double LineupRow::from_start_px(double place) const {
  const auto index = std::min(static_cast<std::size_t>(place), slots_.size() - 1);
  return slots_[index].start + slots_[index].length * (place - static_cast<double>(index));
}

double LineupRow::place_at(double along_px) const {
  double place = 0;
  for (const Slot& slot : slots_)
    place += std::clamp((along_px - start_px_ - slot.start) / slot.length, 0.0, 1.0);
  return place;
}

double LineupRow::middle_for(double place, double along_px) const {
  return place_at(start_px_ + from_start_px(place) - along_px +
                  along({viewport_.width, viewport_.height}) / 2);
}

const Target& LineupRow::member_at(const glm::dvec2& point) const {
  return slots_[std::min(static_cast<std::size_t>(place_at(along(point))), slots_.size() - 1)].member;
}

glm::dvec2 LineupRow::point(double along_px, double across_px) const {
  return upright_ ? glm::dvec2(across_px, along_px) : glm::dvec2(along_px, across_px);
}

picture::Picture LineupRow::paint(const Painter& painter, picture::Detail detail) const {
  constexpr double least_globe_px = 1.2;
  const double length_px = along({viewport_.width, viewport_.height});
  const double breadth_px = upright_ ? viewport_.width : viewport_.height;
  const double axis_px = (upright_ ? 0.3 : 0.45) * breadth_px;
  const double line_px = 28 * viewport_.text_scale;
  const double names_px =
      axis_px + 16 +
      (upright_ ? 0.25 * breadth_px
                : std::min(std::ranges::max(slots_, {}, &Slot::radius).radius + 8, 0.28 * breadth_px));
  const FigureColumn& column = lineup_.sort != nullptr ? *lineup_.sort : figure_columns().front();
  const bool staggered = !upright_ && std::ranges::any_of(slots_, [&](const Slot& slot) {
    const auto width = [&](std::string_view text, double size) {
      return painter.font()->width(text, static_cast<float>(size * viewport_.text_scale));
    };
    return 12 + std::max(width(sky::name_of(library_, slot.member, viewport_.language), 14),
                         width(column.words(library_, slot.member), 12)) >
           slot.length;
  });

  picture::Picture picture{.viewport = viewport_,
                           .detail = detail,
                           .camera = {.centre = {viewport_.width / 2, viewport_.height / 2}},
                           .font = painter.font()};
  picture::Sprites specks;
  std::vector<WantedLabel> labels;
  std::vector<WantedLabel> figures;
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    const auto& [member, start, length, radius] = slots_[index];
    const double from_px = std::max(start_px_ + start, 0.0);
    const double to_px = std::min(start_px_ + start + length, length_px);
    if (from_px >= to_px) continue;
    const glm::dvec2 at = point(start_px_ + start + length / 2, axis_px);
    picture.objects.push_back(
        {.id = id_of(library_, member), .at = at, .radius = radius, .handle = member.packed()});
    if (radius < least_globe_px) {
      specks.sprites.push_back(
          {.at = at, .sigma = 0.6F, .peak = glm::vec3(static_cast<float>(0.45 + 0.45 * radius))});
    } else {
      const ViewState view = portrait_of(library_, member, at, radius, viewport_);
      picture.panes.push_back(
          {std::make_shared<const picture::Picture>(painter.paint_alone(view, viewport_, detail))});
    }
    const glm::dvec2 name_at =
        point((from_px + to_px) / 2, names_px + (staggered && index % 2 == 1 ? 1.9 * line_px : 0));
    const std::string name = sky::name_of(library_, member, viewport_.language);
    const std::string figure = column.words(library_, member);
    const float gap = upright_ ? 1 : 0;
    const double drop_px = upright_ ? 0.3 * line_px : 0;
    labels.push_back({.text = name,
                      .at = name_at - glm::dvec2(0, drop_px),
                      .gap = gap,
                      .size = 14,
                      .handle = member.packed()});
    if (figure.empty()) continue;
    figures.push_back({.text = figure,
                       .at = name_at + glm::dvec2(0, 0.65 * line_px - drop_px),
                       .gap = gap,
                       .size = 12,
                       .colour = {0.7F, 0.76F, 0.86F, 1}});
  }
  picture.drawings.emplace_back(std::move(specks));
  // Placed apart, or each figure would give way to the name that it lies close under.
  if (lineup_.shows_names()) {
    place_labels(labels, picture);
    place_labels(figures, picture);
  }
  return picture;
}

}  // namespace orrery::scene::space
