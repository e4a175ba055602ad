#include "server/scene/space/drawing/lines/signpost.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "server/astro/angles.hpp"
#include "server/astro/units.hpp"

namespace orrery::scene::space {

void draw_signpost(Canvas& canvas) {
  const Target& target = canvas.view.target;
  if (target == canvas.view.anchor || target.index_among(sky::place_kind) == canvas.view.anchor.index) return;
  const picture::Camera& camera = canvas.camera();
  const glm::dvec3 towards_m = canvas.system.sightline_m(target);
  const double arm_px = 0.5 * std::min(camera.centre.x, camera.centre.y);
  const double off_rad = astro::angle_between(towards_m, camera.forward());
  const float far = fade(off_rad / std::atan(arm_px / camera.focal), 1.1, 1.7);
  const glm::vec3 ink{1, 0.81F, 0.44F};
  picture::Lines lines;
  const auto stroke = [&](const glm::dvec2& from, const glm::dvec2& to, float presence, float width) {
    lines.segments.push_back({from, to, {ink, presence}, {ink, presence}, width});
  };
  if (const auto at = canvas.on_screen(towards_m, 30)) {
    constexpr int pieces = 24;
    const auto rim = [&](int piece) {
      return *at + 22.0 * glm::dvec2(std::cos(2 * astro::pi * piece / pieces),
                                     std::sin(2 * astro::pi * piece / pieces));
    };
    for (int piece = 0; piece < pieces; ++piece) stroke(rim(piece), rim(piece + 1), 0.8F, 1.5F);
  }
  if (far > 0) {
    const double angle = std::atan2(-glm::dot(towards_m, camera.up()), glm::dot(towards_m, camera.right()));
    const glm::dvec2 way{std::cos(angle), std::sin(angle)};
    const glm::dvec2 aside{-way.y, way.x};
    const glm::dvec2 tip = camera.centre + way * arm_px;
    stroke(tip - way * (0.55 * arm_px), tip, far, 3);
    for (const double side : {-1.0, 1.0}) stroke(tip - way * 16.0 + aside * (12 * side), tip, far, 3);
    const std::string name = name_of(canvas.library, target);
    const std::string text = target == sun_target ? "Never look straight at the Sun"
                             : canvas.system.is_below_horizon(target)
                                 ? fmt::format("Towards {}, below the horizon", name)
                                 : fmt::format("Towards {}", name);
    canvas.labels.push_back({.text = text,
                             .at = camera.centre - glm::dvec2(0, 24 * way.y),
                             .size = 15,
                             .colour = {ink, 1},
                             .priority = rank::target + 1,
                             .presence = far});
  }
  canvas.add(std::move(lines));
}

}  // namespace orrery::scene::space
