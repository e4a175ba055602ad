#include "server/scene/space/navigation/riding.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {
namespace {

/// y is the orbit's pole.
glm::dmat3 icrf_from_orbit(const assets::Body& body, const astro::Instant& time) {
  const astro::StateVector state = astro::state(body.orbit, time.tdb_days);
  return facing(state.position_m, glm::cross(state.position_m, state.velocity_m_s));
}

/// About the ecliptic's pole, as the Sun or the target goes round the anchor.
glm::dmat3 turn_with_held(const assets::Library& library, const ViewState& before, const ViewState& after) {
  const Target held = after.diagrams.hold == Hold::sun ? sun_target : after.target;
  const auto object = object_of(library, held);
  if (object->anchor() == after.anchor || object->absence(before.time) || object->absence(after.time))
    return glm::dmat3(1);
  const glm::dvec3 pole = astro::icrf_from_ecliptic({})[2];
  const auto towards_it = [&](const ViewState& view) {
    return facing(pole, System(library, view).geometric_m(held));
  };
  return towards_it(after) * glm::transpose(towards_it(before));
}

}  // namespace

void level_held_ecliptic(ViewState& view) {
  if (view.diagrams.hold == Hold::ecliptic || view.diagrams.hold == Hold::target)
    view.icrf_from_eye = facing(forward_of(view.icrf_from_eye), astro::icrf_from_ecliptic(view.time)[2]);
}

void ride_to(const assets::Library& library, ViewState& view, double utc_days, bool following) {
  if (utc_days == view.time.utc_days) return;
  const ViewState before = view;
  view.time = astro::Instant::from_utc(utc_days);
  if (sky::host_of(library, view.anchor)) {
    const glm::dmat3 turn =
        Ground(library, view).icrf_from_body() * glm::transpose(Ground(library, before).icrf_from_body());
    view.offset_m = turn * view.offset_m;
    view.icrf_from_eye = straightened(turn * view.icrf_from_eye);
  }
  if (!has_ground(library, view.anchor)) return;
  const Ground old_ground(library, before);
  const Hold hold = view.diagrams.hold;
  glm::dmat3 turn(1);
  if (view.landed || old_ground.is_near(view.offset_m)) {
    turn = Ground(library, view).icrf_from_body() * glm::transpose(old_ground.icrf_from_body());
    view.offset_m = turn * view.offset_m;
    if (hold == Hold::stars || hold == Hold::ecliptic) return;
    if (hold == Hold::usual && !view.landed && !is_at_target(library, view)) return;
    if (hold == Hold::sun || hold == Hold::target) turn = turn_with_held(library, before, view);
  } else {
    const assets::Body& body = library.bodies[view.anchor.index];
    if (hold == Hold::horizon)
      turn = Ground(library, view).icrf_from_body() * glm::transpose(old_ground.icrf_from_body());
    if (hold == Hold::sun || hold == Hold::target) turn = turn_with_held(library, before, view);
    if (hold == Hold::usual && following)
      turn = icrf_from_orbit(body, view.time) * glm::transpose(icrf_from_orbit(body, before.time));
    // A bulge may have come under the camera.
    view.offset_m = Ground(library, view).lifted_m(turn * view.offset_m);
  }
  if (turn != glm::dmat3(1)) view.icrf_from_eye = straightened(turn * view.icrf_from_eye);
}

void rescale(const assets::Library& library, ViewState& view, double scale) {
  if (scale == view.scale) return;
  const double nearness = 1 / glm::length(view.offset_m);
  const double old_radius_m = Ground(library, view).radius_m();
  const double still_nearness = 1 / (20 * astro::au_m);
  view.scale = scale;
  if (!view.anchor.body() || nearness <= still_nearness) return;
  const Ground ground(library, view);
  const double shrink = (1 / ground.radius_m() - still_nearness) / (1 / old_radius_m - still_nearness);
  const double stretch = view.landed ? ground.radius_m() / old_radius_m
                                     : nearness / (still_nearness + (nearness - still_nearness) * shrink);
  view.offset_m = ground.lifted_m(view.offset_m * stretch);
}

void reanchor(const assets::Library& library, ViewState& view, const Target& anchor) {
  if (anchor == view.anchor) return;
  // An anchor is seen without light time. The camera keeps its true place among what is near, and turns by
  // the few arcseconds that keep the new anchor where it was seen.
  const System system(library, view);
  const glm::dvec3 seen_m = system.sightline_m(anchor);
  view.offset_m -= system.geometric_m(anchor);
  view.icrf_from_eye = turn_between(seen_m, -view.offset_m) * view.icrf_from_eye;
  view.anchor = anchor;
  view.landed = false;
  view.offset_m = Ground(library, view).lifted_m(view.offset_m);
}

}  // namespace orrery::scene::space
