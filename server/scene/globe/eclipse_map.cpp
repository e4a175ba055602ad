#include "server/scene/globe/eclipse_map.hpp"

#include <cmath>

#include "server/almanac/eclipse_path.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/easing.hpp"

namespace orrery::scene::globe {
namespace {

std::shared_ptr<const almanac::EclipsePath> path_shown(const State& state) {
  if (!state.shows(Layer::eclipse_path) || state.planet->body->slug != "earth") return nullptr;
  return almanac::eclipse_path_near(state.atlas->library(), state.clock.utc_days());
}

/// The shape is taken to be wholly round, or wholly flat.
std::optional<picture::GlobePoint> ground_at(const picture::GlobeShape& shape, const glm::dvec2& at) {
  const glm::dvec2 radii = (at - shape.centre) / shape.radius * glm::dvec2(1, -1);
  if (shape.flatness > 0.5) {
    auto point = picture::from_mollweide(radii / picture::mollweide_axes);
    if (point) point->longitude_rad += shape.middle.longitude_rad;
    return point;
  }
  const double depth_squared = 1 - glm::dot(radii, radii);
  if (depth_squared < 0) return std::nullopt;
  return picture::GlobePoint::towards(shape.body_from_eye() * glm::dvec3(radii, std::sqrt(depth_squared)));
}

}  // namespace

picture::Lines eclipse_lines(const State& state, const picture::GlobeShape& shape) {
  picture::Lines lines;
  const auto path = path_shown(state);
  if (!path) return lines;
  const auto east_rad = [&](const protocol::LatLng& place) {
    return std::remainder(place.longitude_deg * astro::degree - shape.middle.longitude_rad, 2 * astro::pi);
  };
  for (const auto& [line, from, to] : path->strokes) {
    // The map is cut open behind its middle.
    if (shape.flatness > 0 && std::abs(east_rad(from) - east_rad(to)) > astro::pi) continue;
    const auto start = shape.project(from.latitude_deg * astro::degree, east_rad(from));
    const auto end = shape.project(to.latitude_deg * astro::degree, east_rad(to));
    if (start.facing <= 0 && end.facing <= 0) continue;
    const glm::vec4 ink = almanac::ink_of(line);
    const auto colour = [&](double facing) {
      return glm::vec4(glm::vec3(ink), ink.a * eased(facing, 0, 0.15));
    };
    lines.segments.push_back({start.at, end.at, colour(start.facing), colour(end.facing), 1.3F});
  }
  return lines;
}

std::optional<std::string> eclipse_spot_at(const State& state, const picture::GlobeShape& shape,
                                           const glm::dvec2& at) {
  const auto path = path_shown(state);
  const auto point = path ? ground_at(shape, at) : std::nullopt;
  if (!point) return std::nullopt;
  return almanac::eclipse_spot_message(*path, {point->latitude_rad / astro::degree,
                                               std::remainder(point->longitude_rad / astro::degree, 360)});
}

}  // namespace orrery::scene::globe
