#include "server/sky/nightfall.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/angles.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"
#include "server/sky/ground.hpp"

namespace orrery::sky {
namespace {

constexpr double dusk_depth_rad = 12 * astro::degree;

/// The Sun over one spot of a body, at one moment.
struct Daylight {
  glm::dvec3 zenith;
  glm::dvec3 pole;
  glm::dvec3 sun_m;

  double above_dusk_rad() const {
    return astro::pi / 2 + dusk_depth_rad - astro::angle_between(zenith, sun_m);
  }
  /// The same at midnight, were the season to stand still.
  double above_dusk_at_midnight_rad() const {
    const double over_pole_rad = astro::angle_between(zenith, pole) + astro::angle_between(pole, sun_m);
    return astro::pi / 2 + dusk_depth_rad - std::min(over_pole_rad, 2 * astro::pi - over_pole_rad);
  }
};

}  // namespace

double tonight_utc_days(const assets::Library& library, Observer observer) {
  const double now_days = observer.time.utc_days;
  if (!has_ground(library, observer.anchor)) return now_days;
  const Ground ground(library, observer);
  const glm::dvec3 fixed_up = ground.icrf_from_enu(observer.offset_m)[2] * ground.icrf_from_body();
  const assets::Body& body = library.bodies[observer.anchor.index];
  const assets::Body* planet = &body;
  while (planet->parent > 0) planet = &library.bodies[planet->parent];
  const astro::StateVector orbit = astro::state(planet->orbit, observer.time.tdb_days);
  const glm::dvec3 sweep_m2_s = glm::cross(orbit.position_m, orbit.velocity_m_s);
  const double tilt_sine = std::sin(astro::angle_between(ground.pole(), sweep_m2_s));
  const double from_axis = std::hypot(fixed_up.x, fixed_up.y);
  // Near the pole of an upright body, such as the Moon, the Sun is never that low.
  if (std::asin(std::min(1.0, from_axis)) + std::asin(tilt_sine) < dusk_depth_rad) return now_days;

  const auto daylight_at = [&](double utc_days) {
    observer.time = astro::Instant::from_utc(utc_days);
    const System system(library, observer);
    const glm::dmat3 axes = system.apparent(observer.anchor).icrf_from_body;
    return Daylight{axes * fixed_up, axes[2], system.origin_m()};
  };
  const double zenith_rad_day = std::abs(astro::spin_rad_day(body.rotation)) * from_axis;
  const double last_days = std::min(now_days + 1.1 * planet->period_days, astro::furthest_utc_days);
  double days = now_days;
  Daylight light = daylight_at(days);
  for (int round = 0; round < 300 && light.above_dusk_rad() > 0; ++round) {
    // The Sun cannot sink faster than it and the zenith move, nor the season turn faster than the tilt lets
    // it. So these steps skip no night, but for one that barely reaches the depth.
    const double sun_rad_day =
        1.2 * glm::length(sweep_m2_s) * astro::day_s / glm::dot(light.sun_m, light.sun_m);
    const double hours_days =
        std::max(light.above_dusk_rad(), 0.1 * astro::degree) / (1.1 * zenith_rad_day + sun_rad_day);
    const double season_days =
        std::min((light.above_dusk_at_midnight_rad() + 0.005 * astro::degree) / std::max(tilt_sine, 0.01),
                 0.3) /
        sun_rad_day;
    const double step_days = std::max(hours_days, season_days);
    if (days + step_days > last_days) break;
    const Daylight next = daylight_at(days + step_days);
    if (next.above_dusk_rad() <= 0) {
      return days + step_days * light.above_dusk_rad() / (light.above_dusk_rad() - next.above_dusk_rad());
    }
    days += step_days;
    light = next;
  }
  return now_days;
}

double target_up_utc_days(const assets::Library& library, Observer observer, const Target& target,
                          double up_rad) {
  constexpr int steps_a_day = 144;
  const double first_days = observer.time.utc_days;
  if (anchor_of(library, target) == observer.anchor) return first_days;
  const Ground ground(library, observer);
  const glm::dvec3 fixed_m = observer.offset_m * ground.icrf_from_body();
  const glm::dvec3 fixed_up = ground.icrf_from_enu(observer.offset_m)[2] * ground.icrf_from_body();
  double best_days = first_days;
  double best_rad = 0;
  for (int step = 0; step < steps_a_day && best_rad <= up_rad; ++step) {
    observer.time = astro::Instant::from_utc(first_days + static_cast<double>(step) / steps_a_day);
    const System from_centre(library, observer);
    const glm::dmat3 axes = from_centre.apparent(observer.anchor).icrf_from_body;
    const glm::dvec3 up = axes * fixed_up;
    if (step > 0 && astro::angle_between(up, from_centre.origin_m()) < astro::pi / 2 + dusk_depth_rad)
      continue;
    observer.offset_m = axes * fixed_m;
    const double elevation_rad =
        astro::pi / 2 - astro::angle_between(up, System(library, observer).sightline_m(target));
    if (elevation_rad > best_rad) {
      best_rad = elevation_rad;
      best_days = observer.time.utc_days;
    }
  }
  return best_days;
}

}  // namespace orrery::sky
