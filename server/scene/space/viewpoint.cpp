#include "server/scene/space/viewpoint.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/projection.hpp"
#include "server/sky/crowd.hpp"
#include "server/sky/galaxy.hpp"

namespace orrery::scene::space {
namespace {

/// ICRF, in metres from the anchor.
std::optional<StandIn::Plane> plane_of_galaxy(const System& system) {
  const glm::dvec3& eye_m = system.observer().offset_m;
  const glm::dvec3 centre_m = system.origin_m() + sky::galaxy::centre_m();
  const double travelled_m = glm::distance(eye_m, system.origin_m());
  if (travelled_m < 3000 * astro::light_year_m || travelled_m > 50 * sky::galaxy::radius_m)
    return std::nullopt;
  return StandIn::Plane{centre_m, leant_towards(astro::icrf_from_galactic()[2], eye_m - centre_m, 0.2), 0,
                        1.2 * sky::galaxy::radius_m};
}

/// Likewise. It ends at the last orbit that crosses the picture.
std::optional<StandIn::Plane> plane_of_orbits(const System& system, const ViewState& view, double focal) {
  const double distance_m = glm::length(view.offset_m);
  double outer_m = 0;
  glm::dvec3 pole{0};
  for (const int child : sky::major_children(system.library(), view.anchor.index)) {
    const double orbit_m = glm::length(system.geometric_m(sky::body_target(child)));
    if (orbit_m > 3 * distance_m || orbit_m * focal < 20 * distance_m) continue;
    const assets::Body& body = system.library().bodies[child];
    const astro::StateVector state = astro::state(body.orbit, view.time.tdb_days);
    pole += glm::normalize(glm::cross(state.position_m, state.velocity_m_s)) * body.radii_m.x;
    outer_m = std::max(outer_m, 1.3 * orbit_m);
  }
  if (outer_m == 0) return std::nullopt;
  return StandIn::Plane{glm::dvec3(0), leant_towards(glm::normalize(pole), view.offset_m, 0.2), 0, outer_m};
}

}  // namespace

Viewpoint viewpoint_of(const assets::Library& library, const ViewState& view,
                       const picture::Viewport& viewport) {
  constexpr double point_of_light_px = 20;
  const auto sky = camera_of(library, view, viewport);
  if (sky.curved() || view.chart) return {.sky = sky, .warps = false};
  if (const auto cloud_m = circled_cloud_m(library, view)) {
    // Its picture faces the camera.
    const double span_m = sky::framed_as<sky::framing::Cloud>(library, view.target)->span_m;
    const glm::dvec3 eye = (view.offset_m - *cloud_m) / span_m;
    if (span_m > 0 && glm::length(eye) > 0.2) {
      return {.sky = sky,
              .near = StandIn{.id = view.target.packed() * 2,
                              .camera = sky,
                              .eye = eye,
                              .plane = StandIn::Plane{glm::dvec3(0), glm::normalize(eye), 0, 0.9}}};
    }
  }
  const System system(library, view);
  const ApparentState anchor = system.apparent(view.anchor);
  const double unit_m = std::max(anchor.radii_m.x, 1.0);
  const double distance = glm::length(view.offset_m) / unit_m;
  const assets::Body* body = view.anchor.body() ? &library.bodies[view.anchor.index] : nullptr;

  // The spin is left out where it can be, since the night side does not go round with it.
  const bool turns_with_it = is_on_ground(library, view) || anchor.radii_m.y < 0.99 * anchor.radii_m.x;
  const glm::dmat3 icrf_from_frame =
      turns_with_it ? anchor.icrf_from_body : facing(-anchor.icrf_from_body[2], {0.6, 0.8, 0});

  StandIn near{.id = view.anchor.packed() * 2 + (turns_with_it ? 1 : 0),
               .camera = {glm::transpose(icrf_from_frame) * view.icrf_from_eye, sky.centre, sky.focal},
               .eye = view.offset_m * icrf_from_frame / unit_m,
               .ball = StandIn::Ball{glm::max(anchor.radii_m, 1.0) / unit_m}};
  if (view.anchor.star() || view.anchor == sun_target) near.ball->halo = 2.5;
  if (body != nullptr && body->atmosphere) near.ball->halo += body->atmosphere->height_m / body->radii_m.x;
  near.ball->halo = std::max(near.ball->halo, point_of_light_px * distance / sky.focal);

  const double radius_px = sky.focal / distance;
  std::optional<StandIn::Plane> plane = plane_of_galaxy(system);
  if (body != nullptr && body->rings && radius_px > 8) {
    const double enlarged = unit_m / body->radii_m.x;
    plane = {glm::dvec3(0), anchor.icrf_from_body[2], 0.99 * body->rings->inner_m * enlarged,
             1.02 * body->rings->outer_m * enlarged};
  } else if (!plane && body != nullptr && view.shows(Layer::orbits) && radius_px < 0.13 * viewport.height) {
    plane = plane_of_orbits(system, view, sky.focal);
  }
  if (plane) {
    near.plane = {plane->centre * icrf_from_frame / unit_m, plane->normal * icrf_from_frame,
                  plane->inner / unit_m, plane->outer / unit_m};
  }
  return {.sky = sky, .near = near};
}

}  // namespace orrery::scene::space
