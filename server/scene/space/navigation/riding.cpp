#include "server/scene/space/navigation/riding.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/sight.hpp"

namespace orrery::scene::space {
namespace {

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
    if (!sight.landed && !is_at_target(library, sight)) return;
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
  if (!sight.anchor.body() || nearness <= still_nearness) return;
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
  const glm::dvec3 seen_m = system.sightline_m(anchor);
  sight.offset_m -= system.geometric_m(anchor);
  sight.icrf_from_eye = turn_between(seen_m, -sight.offset_m) * sight.icrf_from_eye;
  sight.anchor = anchor;
  sight.landed = false;
  sight.offset_m = Ground(library, sight).lifted_m(sight.offset_m);
}

}  // namespace orrery::scene::space
