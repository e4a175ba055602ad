#include "server/almanac/watcher.hpp"

#include <cmath>
#include <utility>

#include "server/astro/angles.hpp"
#include "server/astro/units.hpp"

namespace orrery::almanac {

double Moment::apart_deg(const Target& one, const Target& other) const {
  return astro::angle_between(towards_m(one), towards_m(other)) / astro::degree;
}

double Moment::radius_deg(const Target& target) const {
  if (!target.body()) return 0;
  return std::asin(system_.body(target.index).radii_m.x / glm::length(towards_m(target))) / astro::degree;
}

double Moment::longitude_rad(const Target& target) const {
  const glm::dvec3 on_ecliptic = towards_m(target) * system_.body(sun_target.index).icrf_from_body;
  return std::atan2(on_ecliptic.y, on_ecliptic.x);
}

double Moment::lit_share(const Target& body) const {
  if (body == sun_target) return 1;
  return (1 + std::cos(astro::angle_between(towards_m(body) - towards_m(sun_target), towards_m(body)))) / 2;
}

std::optional<double> Moment::magnitude(const Target& target) const {
  return object_of(system_.library(), target)->magnitude(system_);
}

Bearing Moment::bearing(const Target& target) const {
  const glm::dvec3 enu = system_.lens().seen(towards_m(target)) * icrf_from_enu_;
  return {std::fmod(std::atan2(enu.x, enu.y) / astro::degree + 360, 360),
          std::atan2(enu.z, std::hypot(enu.x, enu.y)) / astro::degree};
}

double Moment::true_altitude_deg(const Target& target) const {
  return 90 - astro::angle_between(towards_m(target), icrf_from_enu_[2]) / astro::degree;
}

double Moment::above_horizon_deg(const Target& target) const {
  // No planet is a fiftieth of a degree in radius.
  const double limb_deg = radius_deg(target);
  return true_altitude_deg(target) + horizon_lift_deg + (limb_deg > 0.02 ? limb_deg : 0);
}

Watcher::Watcher(const assets::Library& of, std::optional<Lookout> from)
    : library(of), lookout(std::move(from)), earth(sky::earth_target(of)), moon(body("moon")) {}

Moment Watcher::from_centre(double utc_days) const {
  return {library, {.time = astro::Instant::from_utc(utc_days), .anchor = earth}, glm::dmat3(1)};
}

Moment Watcher::at(double utc_days) const {
  if (!lookout) return from_centre(utc_days);
  const auto time = astro::Instant::from_utc(utc_days);
  const assets::Body& ground = library.bodies[earth.index];
  // Near the zenith even a fraction of a second shows in the azimuth.
  const glm::dmat3 axes = astro::icrf_from_body(
      ground.rotation, {utc_days + astro::ut1_minus_utc_s(utc_days) / astro::day_s, time.tdb_days});
  const double latitude_deg = lookout->latitude_deg;
  const double longitude_deg = lookout->longitude_deg;
  const glm::dvec3 point_m =
      sky::surface_point_m(ground.radii_m, true, latitude_deg, longitude_deg, lookout->height_m);
  const glm::dvec3 up = sky::surface_point_m(glm::dvec3(1), false, latitude_deg, longitude_deg, 0);
  const glm::dvec3 east{-std::sin(longitude_deg * astro::degree), std::cos(longitude_deg * astro::degree), 0};
  return {library,
          {.time = time, .anchor = earth, .offset_m = axes * point_m, .through_air = true},
          axes * glm::dmat3(east, glm::cross(up, east), up)};
}

std::string Watcher::in_sentence(const Target& target) const {
  return object_of(library, target)->name_in_sentence();
}

const scene::Zone& Watcher::zone() const {
  static const scene::Zone utc("UTC");
  return lookout ? lookout->zone : utc;
}

}  // namespace orrery::almanac
