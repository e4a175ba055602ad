#include "server/scene/space/navigation/pace.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "render/picture/camera.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/crowd.hpp"
#include "server/scene/space/model/galaxy.hpp"
#include "server/scene/space/navigation/anchors.hpp"
#include "server/scene/space/navigation/ground.hpp"
#include "server/scene/space/navigation/riding.hpp"
#include "server/scene/space/navigation/steering.hpp"

namespace orrery::scene::space {
namespace {

constexpr double probe_s = 10;
/// The most that light time shifts a body: 90 km/s over the speed of light.
constexpr double light_lag_rad = 3e-4;
/// Aberration on the Earth, and the fastest proper motion on top of it.
constexpr double star_drift_rad_s = 3e-11;
/// A star's granules change in about ten minutes, and are a thirtieth of its radius as they are drawn.
constexpr double boiling_rad_s = 1.0 / 30 / 600;

/// The bodies whose motion is worked out, parents first: all but the small ones of a crowd.
std::vector<int> watched_bodies(const assets::Library& library, const Sight& sight) {
  std::vector<int> bodies{0};
  for (std::size_t next = 0; next < bodies.size(); ++next) {
    const std::vector<int> children = major_children(library, bodies[next]);
    bodies.insert(bodies.end(), children.begin(), children.end());
  }
  for (const Target& chosen : {sight.anchor, anchor_of(sight.target)}) {
    if (chosen.kind != Target::Kind::body) continue;
    for (int body = chosen.index; body > 0; body = library.bodies[body].parent) bodies.push_back(body);
  }
  std::ranges::sort(bodies);
  bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
  return bodies;
}

/// The watched bodies' centres at one moment.
struct Layout {
  std::vector<glm::dvec3> heliocentric_m;
  glm::dvec3 camera_m{0};
  glm::dmat3 icrf_from_eye;

  Layout(const assets::Library& library, const Sight& sight, const RealityScale& scale,
         const std::vector<int>& watched)
      : heliocentric_m(library.bodies.size(), glm::dvec3(0)), icrf_from_eye(sight.icrf_from_eye) {
    for (const int i : watched) {
      if (i == 0) continue;
      const assets::Body& body = library.bodies[i];
      heliocentric_m[i] = heliocentric_m[body.parent] +
                          scale.from_parent_m(i, astro::position_m(body.orbit, sight.time.tdb_days));
    }
    camera_m = sight.offset_m + (sight.anchor.kind == Target::Kind::star
                                     ? library.stars[sight.anchor.index].position_at(sight.time.tdb_days)
                                     : heliocentric_m[sight.anchor.index]);
  }

  glm::dvec3 in_eye_m(int body) const { return (heliocentric_m[body] - camera_m) * icrf_from_eye; }
};

double turn_angle_rad(const glm::dmat3& from, const glm::dmat3& to) {
  return std::sqrt((std::pow(glm::distance(from[0], to[0]), 2) + std::pow(glm::distance(from[1], to[1]), 2) +
                    std::pow(glm::distance(from[2], to[2]), 2)) /
                   2);
}

double spin_rad_s(const assets::Body& body) {
  return std::abs(astro::spin_rad_day(body.rotation)) / astro::day_s;
}

/// For each body, the speed of an eclipse's shadow on it; 0 when none is near.
std::vector<double> shadow_speeds_m_s(const assets::Library& library, const Layout& now, const Layout& later,
                                      const std::vector<int>& watched) {
  std::vector<double> speeds(library.bodies.size());
  for (const int moon : watched) {
    const int planet = library.bodies[moon].parent;
    if (planet <= 0) continue;
    const glm::dvec3 apart_m = now.heliocentric_m[moon] - now.heliocentric_m[planet];
    const double off_axis_m = glm::length(glm::cross(apart_m, glm::normalize(now.heliocentric_m[planet])));
    if (off_axis_m > 1.2 * library.bodies[planet].radii_m.x + 0.015 * glm::length(apart_m)) continue;
    speeds[moon] =
        glm::distance(later.heliocentric_m[moon] - later.heliocentric_m[planet], apart_m) / probe_s;
    speeds[planet] = std::max(speeds[planet], speeds[moon]);
  }
  return speeds;
}

}  // namespace

Pace pace_of(const assets::Library& library, const State& state, const picture::Viewport& viewport) {
  const Sight& sight = state.sight;
  Sight next = sight;
  ride_to(library, next, sight.time.utc_days + probe_s / astro::day_s, state.following);
  if (state.tracking) face_target(library, next);
  const RealityScale scale(library, sight.scale);
  const std::vector<int> watched = watched_bodies(library, sight);
  const Layout now(library, sight, scale, watched);
  const Layout later(library, next, scale, watched);
  const auto camera = picture::Camera::with_field(sight.icrf_from_eye, sight.fov_rad, viewport);
  const double corner_rad = std::atan(glm::length(camera.centre) / camera.focal);
  const Ground ground(library, sight);
  const bool grounded = has_ground(library, sight.anchor);

  Pace pace{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity(),
            grounded ? spin_rad_s(library.bodies[sight.anchor.index]) : 0};
  // A wide field stretches its edges, so its pixels there are smaller.
  const double half_pixel_rad = 0.5 / (camera.focal + camera.centre.y * camera.centre.y / camera.focal);
  const auto moves = [&](double rad_s, double outside_rad = 0) {
    if (rad_s > 0) pace.half_pixel_s = std::min(pace.half_pixel_s, (half_pixel_rad + outside_rad) / rad_s);
  };
  moves(turn_angle_rad(sight.icrf_from_eye, next.icrf_from_eye) / probe_s);
  moves(2 * astro::pi / (galaxy::shown_period_days * astro::day_s) *
        std::min(1.0, glm::length(now.camera_m) / galaxy::radius_m));
  moves(star_drift_rad_s);
  if (watched.size() < library.bodies.size()) {
    // The rest are taken for asteroids and comets, which seldom come near.
    constexpr double crowd_m_s = 5e4;
    moves(crowd_m_s / std::max(0.3 * astro::au_m, glm::length(now.camera_m) - 5 * astro::au_m));
  }
  if (sight.anchor.kind == Target::Kind::star)
    moves(boiling_rad_s * ground.radius_m() / glm::length(sight.offset_m));
  // The daylight changes even where the picture holds nothing but sky.
  if (grounded && ground.is_near(sight.offset_m)) pace.half_pixel_s = std::min(pace.half_pixel_s, 5.0);

  const double astray_rad = light_lag_rad + System(library, sight).lens().most_rad();
  const std::vector<double> shadows_m_s = shadow_speeds_m_s(library, now, later, watched);
  for (const int i : watched) {
    const bool anchor = sight.anchor == Target{Target::Kind::body, i};
    const glm::dvec3 at_m = anchor ? -sight.offset_m * sight.icrf_from_eye : now.in_eye_m(i);
    const double radius_m = scale.radii_m(i).x;
    const double distance_m = glm::length(at_m);
    const double gap_m = anchor ? ground.height_m(sight.offset_m) : distance_m - radius_m;
    if (!anchor) pace.nearest_m = std::min(pace.nearest_m, std::max(gap_m, lowest_height_m));

    const double radius_rad = std::asin(std::min(1.0, radius_m / distance_m));
    const double outside_rad =
        std::max(0.0, angle_between(at_m, {0, 0, -1}) - radius_rad - corner_rad - astray_rad);
    if (!anchor) moves(glm::distance(at_m, later.in_eye_m(i)) / probe_s / distance_m, outside_rad);
    if (outside_rad > 0 || radius_rad < 2 * half_pixel_rad) continue;
    const double spin = anchor && sight.landed ? 0 : spin_rad_s(library.bodies[i]);
    // From closer than this a map is a blur, and so is a shadow's edge.
    const double blur_m = radius_m * (anchor && (sight.landed || ground.is_near(sight.offset_m)) ? 1 : 0.05);
    moves(std::max(radius_m * (i == 0 ? boiling_rad_s : spin), shadows_m_s[i]) / std::max(gap_m, blur_m));
  }
  return pace;
}

}  // namespace orrery::scene::space
