#include "server/almanac/moon_shadow.hpp"

#include <cmath>

#include "server/almanac/lunations.hpp"
#include "server/almanac/roots.hpp"
#include "server/astro/discs.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/sky/ground.hpp"

namespace orrery::almanac {
namespace {

// As in Espenak's canons: the Moon's mean limb, and for the umbra the floors of its valleys.
constexpr double mean_limb_m = 0.2725076 * 6378137;
constexpr double valley_limb_m = 0.272281 * 6378137;
constexpr double node_step_days = MoonShadow::reach_days / 2;

double greatest_near(const Watcher& watcher, double new_moon_days) {
  const auto squared_m2 = [&](double days) {
    const Moment moment = watcher.from_centre(days);
    const glm::dvec3 moon_m = moment.towards_m(watcher.moon);
    const glm::dvec3 miss_m = glm::cross(moon_m, glm::normalize(moon_m - moment.towards_m(sun_target)));
    return glm::dot(miss_m, miss_m);
  };
  return least_between(squared_m2, new_moon_days - 0.05, new_moon_days + 0.05);
}

}  // namespace

double MoonShadow::Shade::obscuration() const {
  return 1 - astro::uncovered_share((penumbra_m + umbra_m) / 2, (penumbra_m - umbra_m) / 2,
                                    glm::length(off_axis_m));
}

MoonShadow::Shade MoonShadow::Cone::at(const glm::dvec3& point_m) const {
  const double behind_m = glm::dot(point_m - moon_m, axis);
  const auto radius_m = [&](double limb_m) {
    const double sine = (canon_sun_radius_m + limb_m) / sun_distance_m;
    return (behind_m * sine + limb_m) / std::sqrt(1 - sine * sine);
  };
  return {point_m - moon_m - axis * behind_m, radius_m(mean_limb_m), radius_m(-valley_limb_m)};
}

MoonShadow::MoonShadow(const Watcher& watcher, double new_moon_days)
    : earth_radii_m_(watcher.library.bodies[watcher.earth.index].radii_m),
      greatest_days_(greatest_near(watcher, new_moon_days)) {
  const glm::dmat3 axes =
      watcher.from_centre(greatest_days_).system().body(watcher.earth.index).icrf_from_body;
  for (int node = 0; node < nodes; ++node) {
    const Moment moment = watcher.from_centre(greatest_days_ - reach_days + node * node_step_days);
    sun_m_.at(node) = moment.towards_m(sun_target) * axes;
    moon_m_.at(node) = moment.towards_m(watcher.moon) * axes;
  }
}

MoonShadow::Cone MoonShadow::cone(double utc_days) const {
  // Lagrange's polynomial through the nodes.
  const double x = (utc_days - greatest_days_ + reach_days) / node_step_days;
  glm::dvec3 sun_m{0};
  glm::dvec3 moon_m{0};
  for (int node = 0; node < nodes; ++node) {
    double weight = 1;
    for (int other = 0; other < nodes; ++other) weight *= other == node ? 1 : (x - other) / (node - other);
    sun_m += weight * sun_m_.at(node);
    moon_m += weight * moon_m_.at(node);
  }
  return {moon_m, glm::normalize(moon_m - sun_m), glm::distance(moon_m, sun_m)};
}

glm::dvec3 MoonShadow::carried_m(const glm::dvec3& point_m, double days) {
  return scene::turn_about({0, 0, 1}, days * astro::spin_rad_day(astro::EarthRotation{})) * point_m;
}

glm::dvec3 MoonShadow::point_m(const Lookout& lookout, double utc_days) const {
  return carried_m(sky::surface_point_m(earth_radii_m_, true, lookout.latitude_deg, lookout.longitude_deg,
                                        lookout.height_m),
                   utc_days - greatest_days_);
}

protocol::LatLng MoonShadow::place_of(const glm::dvec3& point_m, double utc_days) const {
  const glm::dvec3 up = carried_m(point_m, greatest_days_ - utc_days) / (earth_radii_m_ * earth_radii_m_);
  return {std::atan2(up.z, std::hypot(up.x, up.y)) / astro::degree, std::atan2(up.y, up.x) / astro::degree};
}

MoonShadow::Landing MoonShadow::landing(const glm::dvec3& from_m, const glm::dvec3& direction) const {
  if (const auto steps = sky::steps_to_ellipsoid(from_m, direction, earth_radii_m_))
    return {from_m + *steps * direction, true};
  const glm::dvec3 from = from_m / earth_radii_m_;
  const glm::dvec3 along = glm::normalize(direction / earth_radii_m_);
  return {glm::normalize(from - along * glm::dot(from, along)) * earth_radii_m_, false};
}

MoonShadow::Shade MoonShadow::deepest(double utc_days) const {
  const Cone now = cone(utc_days);
  return now.at(landing(now.moon_m, now.axis).point_m);
}

std::vector<MoonShadow> moon_shadows(const Watcher& watcher, double from_days, double to_days) {
  std::vector<MoonShadow> shadows;
  for (const double days : nodal_phase_times(watcher, Phase::new_moon, from_days, to_days)) {
    if (watcher.from_centre(days).apart_deg(watcher.moon, sun_target) > 1.7) continue;
    const MoonShadow shadow(watcher, days);
    if (shadow.deepest(shadow.greatest_days()).magnitude() > 0) shadows.push_back(shadow);
  }
  return shadows;
}

}  // namespace orrery::almanac
