#include "server/sky/surface_points.hpp"

#include <cmath>

#include <fmt/format.h>

#include "protocol/degrees.hpp"
#include "protocol/link.hpp"
#include "server/astro/angles.hpp"
#include "server/astro/refraction.hpp"
#include "server/sky/search/lookup.hpp"
#include "server/sky/system.hpp"
#include "server/sky/terrain_facts.hpp"
#include "server/sky/wording.hpp"

namespace orrery::sky {
namespace {

std::optional<SurfacePoint> point_on(const std::optional<Target>& ground,
                                     const std::optional<protocol::LatLng>& at) {
  if (!at || !ground || !ground->body()) return std::nullopt;
  return SurfacePoint{ground->index, at->latitude_deg, std::remainder(at->longitude_deg, 360)};
}

}  // namespace

std::string id_of(const assets::Library& library, const SurfacePoint& point) {
  return fmt::format("{}@{},{}", library.bodies[point.body].id, protocol::write_number(point.latitude_deg, 6),
                     protocol::write_number(point.longitude_deg, 6));
}

std::optional<SurfacePoint> point_with_id(const assets::Library& library, std::string_view id) {
  const std::size_t at = id.find('@');
  if (at == std::string_view::npos) return std::nullopt;
  return point_on(find_target(library, at == 0 ? "earth" : id.substr(0, at)),
                  protocol::as_lat_lng(id.substr(at + 1)));
}

std::optional<SurfacePoint> point_typed(const assets::Library& library, std::string_view query,
                                        std::string_view within) {
  const auto at = protocol::as_lat_lng(query);
  if (!at) return point_with_id(library, query);
  const Target scope = target_named(library, within.empty() ? "earth" : within);
  const bool holds_the_earth = object_of(library, scope)->contains(earth_target(library));
  return point_on(holds_the_earth ? earth_target(library) : scope, at);
}

std::string name_of(const SurfacePoint& point, int decimals) {
  return fmt::format("{0:.{4}f}° {1}, {2:.{4}f}° {3}", std::abs(point.latitude_deg),
                     point.latitude_deg < 0 ? 'S' : 'N', std::abs(point.longitude_deg),
                     point.longitude_deg < 0 ? 'W' : 'E', decimals);
}

std::optional<Target> nearest_to(const assets::Library& library, const SurfacePoint& point) {
  const auto place = library.nearest_place(point.body, point.latitude_deg, point.longitude_deg, 1);
  if (!place) return std::nullopt;
  return place_target(point.body, *place);
}

std::string detail_of(const assets::Library& library, const SurfacePoint& point) {
  const assets::Body& body = library.bodies[point.body];
  const auto near = nearest_to(library, point);
  if (!near) return fmt::format("On {}", name_in_sentence(body));
  const assets::Place& place = body.places[near->part];
  return place.region.empty() ? fmt::format("Near {}, on {}", place.name, name_in_sentence(body))
                              : fmt::format("Near {}, {}", place.name, place.region);
}

FactSheet place_facts(const assets::Library& library, int ground, const assets::Place& place,
                      const std::string& detail, const astro::Instant& time) {
  const assets::Body& body = library.bodies[ground];
  FactSheet sheet{detail + "."};
  if (place.population > 0)
    sheet.facts.push_back({"People", fmt::format("About {}", number_in_words(place.population, 2))});
  const bool only_ranked = place.kind == "city" || place.kind == "town" || place.kind == "place" ||
                           place.kind == "landmark" || place.kind.ends_with(" site");
  if (!only_ranked && place.diameter_m > 0) {
    sheet.facts.push_back({"Size", length_in_words(place.diameter_m)});
  }
  sheet.facts.push_back({"Where", name_of(SurfacePoint{ground, place.latitude_deg, place.longitude_deg}, 2)});
  if (body.parent >= 0) {
    const glm::dvec3 up = astro::icrf_from_body(body.rotation, time) *
                          surface_point_m(glm::dvec3(1), false, place.latitude_deg, place.longitude_deg, 0);
    const double true_deg =
        astro::angle_between(up, System(library, {.time = time}).heliocentric_m(ground)) / astro::degree - 90;
    const astro::Refraction air{.strength = body.slug == "earth" ? 1.0 : 0.0};
    const double height_deg = air.seen_altitude_rad(true_deg * astro::degree) / astro::degree;
    sheet.facts.push_back({"The Sun", height_deg < 0 ? fmt::format("{:.0f}° below the horizon", -height_deg)
                                                     : fmt::format("{:.0f}° above the horizon", height_deg)});
  }
  if (!place.time_zone.empty()) sheet.facts.push_back({"Time zone", place.time_zone});
  add_fineness_facts(library, ground, sheet.facts);
  return sheet;
}

FactSheet facts_about(const assets::Library& library, const SurfacePoint& point, const astro::Instant& time) {
  assets::Place place{.latitude_deg = point.latitude_deg, .longitude_deg = point.longitude_deg};
  if (const auto near = nearest_to(library, point))
    place.time_zone = library.bodies[point.body].places[near->part].time_zone;
  return place_facts(library, point.body, place, detail_of(library, point), time);
}

}  // namespace orrery::sky
