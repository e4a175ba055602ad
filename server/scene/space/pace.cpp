#include "server/scene/space/pace.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "render/picture/camera.hpp"
#include "server/assets/satellites/store.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/projection.hpp"
#include "server/scene/space/navigation/riding.hpp"
#include "server/scene/space/navigation/steering.hpp"
#include "server/sky/motions.hpp"

namespace orrery::scene::space {
namespace {

constexpr double probe_s = 10;
/// The most that light time shifts a body: 90 km/s over the speed of light.
constexpr double light_lag_rad = 3e-4;

double turn_angle_rad(const glm::dmat3& from, const glm::dmat3& to) {
  return std::sqrt((std::pow(glm::distance(from[0], to[0]), 2) + std::pow(glm::distance(from[1], to[1]), 2) +
                    std::pow(glm::distance(from[2], to[2]), 2)) /
                   2);
}

}  // namespace

Pace pace_of(const assets::Library& library, const LinkState& state, const picture::Viewport& viewport) {
  const ViewState& view = state.view;
  ViewState next = view;
  ride_to(library, next, view.time.utc_days + probe_s / astro::day_s, state.following);
  if (state.tracking) face_target(library, next);
  const System now(library, view);
  const sky::Motions motions = sky::motions_between(now, System(library, next), probe_s,
                                                    {view.anchor, anchor_of(library, view.target)});
  const auto camera = camera_of(library, view, viewport);
  const double corner_rad =
      camera.reach_rad() + angle_between(camera.forward(), forward_of(view.icrf_from_eye));
  const Ground ground(library, view);

  Pace pace{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  // A wide field stretches its edges, so its pixels there are smaller.
  const double half_pixel_rad = 0.5 / (camera.focal + camera.centre.y * camera.centre.y / camera.focal);
  const auto moves = [&](double rad_s, double outside_rad = 0) {
    if (rad_s > 0) pace.half_pixel_s = std::min(pace.half_pixel_s, (half_pixel_rad + outside_rad) / rad_s);
  };
  moves(turn_angle_rad(view.icrf_from_eye, next.icrf_from_eye) / probe_s);
  moves(motions.background_rad_s);
  if (view.shows(Layer::satellites) && library.satellites->near(view.time.utc_days)) {
    constexpr double orbital_m_s = 7.7e3;
    const double from_earth_m = glm::distance(now.geometric_m(sky::earth_target(library)), view.offset_m);
    moves(orbital_m_s / std::max(from_earth_m - 7.5e6, 4e5));
  }
  // The daylight changes even where the picture holds nothing but sky.
  if (has_ground(library, view.anchor) && ground.is_near(view.offset_m))
    pace.half_pixel_s = std::min(pace.half_pixel_s, 5.0);

  const double astray_rad = light_lag_rad + now.lens().most_rad();
  for (const sky::Motions::Mover& mover : motions.movers) {
    const bool anchor = mover.target == view.anchor;
    const glm::dvec3 at_m = mover.now_m * view.icrf_from_eye;
    const double distance_m = glm::length(at_m);
    const double gap_m = anchor ? ground.height_m(view.offset_m) : distance_m - mover.radius_m;
    const double radius_rad = std::asin(std::min(1.0, mover.radius_m / distance_m));
    const double outside_rad =
        std::max(0.0, angle_between(at_m, {0, 0, -1}) - radius_rad - corner_rad - astray_rad);
    if (anchor) {
      pace.spin_rad_s = mover.spin_rad_s;
      // The ground goes by a camera that holds the sky.
      if (view.diagrams.holds_sky() && is_on_ground(library, view)) moves(mover.spin_rad_s);
    } else {
      pace.nearest_m = std::min(pace.nearest_m, std::max(gap_m, sky::lowest_height_m));
      moves(glm::distance(at_m, mover.later_m * next.icrf_from_eye) / probe_s / distance_m, outside_rad);
    }
    if (outside_rad > 0 || radius_rad < 2 * half_pixel_rad) continue;
    const double spin_m_s = anchor && view.landed ? 0 : mover.radius_m * mover.spin_rad_s;
    // From closer than this a map is a blur, and so is a shadow's edge.
    const double blur_m =
        mover.radius_m * (anchor && (view.landed || ground.is_near(view.offset_m)) ? 1 : 0.05);
    moves(std::max(spin_m_s, mover.surface_m_s) / std::max(gap_m, blur_m));
  }
  return pace;
}

}  // namespace orrery::scene::space
