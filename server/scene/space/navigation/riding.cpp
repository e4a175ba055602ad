#include "server/scene/space/navigation/riding.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/navigation/anchors.hpp"
#include "server/scene/space/navigation/ground.hpp"

namespace orrery::scene::space {
namespace {

constexpr double dusk_depth_rad = 12 * astro::degree;

/// y is the orbit's pole.
glm::dmat3 icrf_from_orbit(const assets::Body& body, const astro::Instant& time) {
  const astro::StateVector state = astro::state(body.orbit, time.tdb_days);
  return facing(state.position_m, glm::cross(state.position_m, state.velocity_m_s));
}

}  // namespace

void ride_to(const assets::Library& library, Sight& sight, double utc_days, bool following) {
  if (utc_days == sight.time.utc_days) return;
  const Sight before = sight;
  sight.time = astro::Instant::from_utc(utc_days);
  if (!has_ground(library, sight.anchor)) return;
  const Ground old_ground(library, before);
  glm::dmat3 turn(1);
  if (sight.landed || old_ground.is_near(sight.offset_m)) {
    turn = Ground(library, sight).icrf_from_body() * glm::transpose(old_ground.icrf_from_body());
    sight.offset_m = turn * sight.offset_m;
    if (!sight.landed && anchor_of(sight.target) != sight.anchor) return;
  } else {
    const assets::Body& body = library.bodies[sight.anchor.index];
    if (following)
      turn = icrf_from_orbit(body, sight.time) * glm::transpose(icrf_from_orbit(body, before.time));
    // A bulge may have come under the camera.
    sight.offset_m = Ground(library, sight).lifted_m(turn * sight.offset_m);
  }
  if (turn != glm::dmat3(1)) sight.icrf_from_eye = straightened(turn * sight.icrf_from_eye);
}

void rescale(const assets::Library& library, Sight& sight, double scale) {
  if (scale == sight.scale) return;
  const double nearness = 1 / glm::length(sight.offset_m);
  const double old_radius_m = Ground(library, sight).radius_m();
  const double still_nearness = 1 / (20 * astro::au_m);
  sight.scale = scale;
  if (sight.anchor.kind != Target::Kind::body || nearness <= still_nearness) return;
  const Ground ground(library, sight);
  const double shrink = (1 / ground.radius_m() - still_nearness) / (1 / old_radius_m - still_nearness);
  const double stretch = sight.landed ? ground.radius_m() / old_radius_m
                                      : nearness / (still_nearness + (nearness - still_nearness) * shrink);
  sight.offset_m = ground.lifted_m(sight.offset_m * stretch);
}

void reanchor(const assets::Library& library, Sight& sight, const Target& anchor) {
  if (anchor == sight.anchor) return;
  // An anchor is seen without light time. The camera keeps its true place among what is near, and turns by
  // the few arcseconds that keep the new anchor where it was seen.
  const System system(library, sight);
  const glm::dvec3 seen_m = system.position_m(anchor) - sight.offset_m;
  sight.offset_m -= anchor.kind == Target::Kind::star
                        ? system.position_m(anchor)
                        : system.origin_m() + system.heliocentric_m(anchor.index, sight.time.tdb_days);
  sight.icrf_from_eye = turn_between(seen_m, -sight.offset_m) * sight.icrf_from_eye;
  sight.anchor = anchor;
  sight.landed = false;
  sight.offset_m = Ground(library, sight).lifted_m(sight.offset_m);
}

double tonight_utc_days(const assets::Library& library, Sight sight) {
  const double now_days = sight.time.utc_days;
  if (!has_ground(library, sight.anchor)) return now_days;
  const Ground ground(library, sight);
  const glm::dvec3 fixed_up = ground.icrf_from_enu(sight.offset_m)[2] * ground.icrf_from_body();
  const assets::Body* planet = &library.bodies[sight.anchor.index];
  while (planet->parent > 0) planet = &library.bodies[planet->parent];
  // Near the pole of an upright body, such as the Moon, the Sun is never that low.
  const double tilt_rad =
      std::acos(std::min(1.0, std::abs(glm::dot(ground.pole(), icrf_from_orbit(*planet, sight.time)[1]))));
  if (std::acos(std::min(1.0, std::abs(fixed_up.z))) + tilt_rad < dusk_depth_rad) return now_days;
  const double last_days = std::min(now_days + 1.1 * planet->period_days, astro::furthest_utc_days);
  const auto up_and_sun = [&](double utc_days) {
    sight.time = astro::Instant::from_utc(utc_days);
    const System system(library, sight);
    return std::pair(system.seen(sight.anchor).icrf_from_body * fixed_up, system.origin_m());
  };
  const auto above_dusk_rad = [&](double utc_days) {
    const auto [up, sun] = up_and_sun(utc_days);
    return astro::pi / 2 + dusk_depth_rad - angle_between(up, sun);
  };

  // The Sun cannot sink faster than the zenith and the Sun move, so these steps never skip a night.
  constexpr double probe_days = 0.001;
  const auto [up, sun] = up_and_sun(now_days);
  const auto [later_up, later_sun] = up_and_sun(now_days + probe_days);
  const double fastest_rad_day =
      1.2 * (angle_between(up, later_up) + angle_between(sun, later_sun)) / probe_days;
  double days = now_days;
  double above_rad = above_dusk_rad(days);
  for (int round = 0; round < 3000 && above_rad > 0; ++round) {
    const double step_days = std::max(above_rad, 0.1 * astro::degree) / fastest_rad_day;
    if (days + step_days > last_days) break;
    const double next_rad = above_dusk_rad(days + step_days);
    if (next_rad <= 0) return days + step_days * above_rad / (above_rad - next_rad);
    days += step_days;
    above_rad = next_rad;
  }
  return now_days;
}

double target_up_utc_days(const assets::Library& library, Sight sight, double up_rad) {
  constexpr int steps_a_day = 144;
  const double first_days = sight.time.utc_days;
  if (!sight.landed || anchor_of(sight.target) == sight.anchor) return first_days;
  double best_days = first_days;
  double best_rad = 0;
  for (int step = 0; step < steps_a_day && best_rad <= up_rad; ++step) {
    ride_to(library, sight, first_days + static_cast<double>(step) / steps_a_day, false);
    const System system(library, sight);
    const glm::dvec3 up = Ground(library, sight).icrf_from_enu(sight.offset_m)[2];
    const auto elevation_rad = [&](const Target& target) {
      return astro::pi / 2 - angle_between(up, system.position_m(target) - sight.offset_m);
    };
    const bool dark = step == 0 || elevation_rad(sun_target) < -dusk_depth_rad;
    if (dark && elevation_rad(sight.target) > best_rad) {
      best_rad = elevation_rad(sight.target);
      best_days = sight.time.utc_days;
    }
  }
  return best_days;
}

}  // namespace orrery::scene::space
