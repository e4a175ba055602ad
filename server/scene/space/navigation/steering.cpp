#include "server/scene/space/navigation/steering.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/rotation.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/link_state.hpp"
#include "server/scene/space/model/projection.hpp"
#include "server/scene/space/model/view_state.hpp"
#include "server/scene/space/navigation/riding.hpp"

namespace orrery::scene::space {
namespace {

/// Far enough to look back on the Virgo Cluster and those round it.
constexpr double farthest_zoom_m = 1e8 * astro::parsec_m;
/// Holding the ground of a smaller disc would spin it wildly.
constexpr double least_held_radius_px = 40;

bool stands_on(const ViewState& view, const Ground& ground) {
  return view.landed || ground.is_near(view.offset_m);
}

bool circles_galaxy(const assets::Library& library, const ViewState& view) {
  const auto disc = sky::framed_as<sky::framing::Disc>(library, view.target);
  return disc && glm::length(view.offset_m) > disc->sun_distance_m;
}

/// From among the planets, a cloud is as far out of reach as a figure.
bool aims_at_figure(const assets::Library& library, const ViewState& view) {
  return sky::framed_as<sky::framing::Figure>(library, view.target) ||
         (sky::framed_as<sky::framing::Cloud>(library, view.target) && !circled_cloud_m(library, view));
}

}  // namespace

picture::Camera Steering::camera() const { return camera_of(library_, view_, viewport_); }

/// From the picture's centre to the limb; negative when the centre is on the disc.
double Steering::off_centre_rad(const Target& body) const {
  const System system(library_, view_);
  const glm::dvec3 towards_m = system.sightline_m(body);
  return angle_between(forward_of(view_.icrf_from_eye), towards_m) -
         std::asin(std::min(1.0, system.apparent(body).radii_m.x / glm::length(towards_m)));
}

bool Steering::in_view(const Target& body) const { return off_centre_rad(body) < camera().reach_rad(); }

bool Steering::looks_past_anchor() const {
  if (circled_cloud_m(library_, view_)) return !in_view(view_.target);
  const bool about_anchor = is_at_target(library_, view_) && !aims_at_figure(library_, view_);
  return !about_anchor && !in_view(view_.anchor);
}

bool Steering::prefers_look() const {
  return stands_on(view_, Ground(library_, view_)) || looks_past_anchor();
}

void Steering::look(const glm::dvec2& from, const glm::dvec2& to) {
  const Ground ground(library_, view_);
  const glm::dvec3 held = camera().ray(from);
  const glm::dvec3 pointer = camera().ray(to);
  if (stands_on(view_, ground) && (view_.tilt_rad || view_.projection == Projection::panorama)) {
    // These hold the horizon where it is, so until they are zoomed in they only turn round.
    const glm::dvec3 zenith = ground.icrf_from_enu(view_.offset_m)[2];
    const double down_rad = angle_between(forward_of(view_.icrf_from_eye), zenith);
    const double pitch_rad = angle_between(pointer, zenith) - angle_between(held, zenith);
    if (view_.fov_rad < default_fov_rad)
      pitch_and_roll(std::clamp(pitch_rad, down_rad - astro::pi, down_rad), 0);
    const glm::dvec3 start = across(zenith, pointer);
    const glm::dvec3 end = across(zenith, held);
    const double swing_rad = std::atan2(glm::dot(glm::cross(start, end), zenith), glm::dot(start, end));
    view_.icrf_from_eye = straightened(turn_about(zenith, swing_rad) * view_.icrf_from_eye);
    return;
  }
  view_.icrf_from_eye =
      stands_on(view_, ground) && !view_.diagrams.holds_sky()
          ? turned_level(view_.icrf_from_eye, pointer, held, ground.icrf_from_enu(view_.offset_m)[2])
          : straightened(turn_between(pointer, held) * view_.icrf_from_eye);
  level_held_ecliptic(view_);
}

/// Turns the camera rigidly about a pivot so that `from` comes to `to`. North keeps its direction in the
/// picture, except near the poles, where that would take a violent spin.
void Steering::swing(const glm::dvec3& pivot_m, const glm::dvec3& pole, const glm::dvec3& from,
                     const glm::dvec3& to) {
  const glm::dvec3 arm_m = view_.offset_m - pivot_m;
  const glm::dmat3 outward = facing(arm_m, pole);
  glm::dmat3 level = turned_level(outward, from, to, pole) * glm::transpose(outward);
  level = turn_between(level * from, to) * level;
  double polar = 0;
  for (const glm::dvec3& direction : {arm_m, from, to}) {
    polar = std::max(polar, std::abs(glm::dot(glm::normalize(direction), pole)));
  }
  const glm::dmat3 turn = glm::mat3_cast(glm::normalize(glm::slerp(
      glm::quat_cast(level), glm::quat_cast(turn_between(from, to)), glm::smoothstep(0.88, 0.98, polar))));
  view_.offset_m = pivot_m + turn * arm_m;
  view_.icrf_from_eye = straightened(turn * view_.icrf_from_eye);
}

/// Brings a point of the ground under `to`, keeping the level. False when `to` is off the globe.
bool Steering::grab(const glm::dvec3& held_m, const glm::dvec2& to) {
  const Ground ground(library_, view_);
  const double level_m = ground.level_m(view_.offset_m);
  // On a flattened body, restoring the height moves the ground a little; the later rounds take that back.
  for (int round = 0; round < 3; ++round) {
    const glm::dvec3 ray = camera().ray(to);
    const auto under_m = ground.hit_m(view_.offset_m, ray, ground.level_m(held_m));
    if (!under_m) return round > 0;
    swing(glm::dvec3(0), ground.pole(), *under_m, held_m);
    view_.offset_m = ground.levelled_m(view_.offset_m, level_m);
  }
  return true;
}

void Steering::orbit(const glm::dvec2& from, const glm::dvec2& to) {
  if (from == to) return;
  const Ground ground(library_, view_);
  const picture::Camera eye = camera();
  const double height_m = ground.height_m(view_.offset_m);
  const double level_m = ground.level_m(view_.offset_m);
  const double px_per_rad = eye.focal * ground.radius_m() / height_m;
  if (eye.focal * ground.radius_m() / glm::length(view_.offset_m) > least_held_radius_px ||
      ground.is_near(view_.offset_m)) {
    const auto held_m = ground.hit_m(view_.offset_m, eye.ray(from));
    if (held_m && grab(*held_m, to)) return;
  }

  const bool galactic = circles_galaxy(library_, view_);
  const auto cloud_m = circled_cloud_m(library_, view_);
  const glm::dvec3 pivot_m =
      galactic ? System(library_, view_).position_m(view_.target) : cloud_m.value_or(glm::dvec3(0));
  const glm::dvec3 pole = galactic ? astro::icrf_from_galactic()[2] : cloud_m ? eye.up() : ground.pole();
  const glm::dvec3 arm_m = view_.offset_m - pivot_m;
  const glm::dvec3 aside =
      turn_between(eye.forward(), -arm_m) * ((from.x - to.x) * eye.right() + (to.y - from.y) * eye.up());
  const double angle_rad = glm::distance(from, to) / std::max(px_per_rad, viewport_.height / astro::pi);
  swing(pivot_m, pole, arm_m, turn_about(glm::cross(arm_m, aside), angle_rad) * arm_m);
  if (galactic || cloud_m) return;
  view_.offset_m = ground.levelled_m(view_.offset_m, level_m);
}

void Steering::zoom_field(double factor, const std::optional<glm::dvec2>& at) {
  const picture::Camera before = camera();
  const double earlier_rad = view_.fov_rad;
  if (row_of(view_.projection).widening > 1) {
    const double whole_rad =
        view_.projection == Projection::fisheye ? std::max(earlier_rad, default_fov_rad) : default_fov_rad;
    set_field(std::min(earlier_rad / factor, whole_rad));
  } else {
    const double sky_rad = whole_sky_fov_rad(viewport_);
    const double widest_rad = std::max(earlier_rad, view_.sky_window ? 100 * astro::degree : sky_rad);
    const double parts = before.curved() ? 4 : 2;
    const double narrowed = std::tan(std::min(earlier_rad / parts, 89.9 * astro::degree)) / factor;
    // A pinhole's field never passes a half turn, however far it is zoomed out.
    const bool turns = !before.curved() && 2 * std::atan(narrowed) > 100 * astro::degree;
    set_field(std::min(
        turns ? 4 * std::atan(std::tan(earlier_rad / 4) / factor) : parts * std::atan(narrowed), widest_rad));
    const double rising_rad = std::max(earlier_rad, 125 * astro::degree);
    if (view_.landed && view_.fov_rad > rising_rad) {
      // The eye rises as the field widens, to reach the zenith with the whole sky.
      const glm::dvec3 zenith = Ground(library_, view_).icrf_from_enu(view_.offset_m)[2];
      const double share = (view_.fov_rad - rising_rad) / (widest_rad - rising_rad);
      pitch_and_roll(share * angle_between(forward_of(view_.icrf_from_eye), zenith), 0);
      return;
    }
  }
  const auto moved =
      at && view_.projection == before.projection ? camera().project(before.ray(*at)) : std::nullopt;
  if (moved) look(*moved, *at);
}

void Steering::zoom(double factor, const std::optional<glm::dvec2>& at) {
  if (view_.landed || (aims_at_figure(library_, view_) && looks_past_anchor())) {
    zoom_field(factor, at);
    return;
  }
  if (const auto cloud_m = circled_cloud_m(library_, view_); cloud_m && in_view(view_.target)) {
    const double distance_m = glm::distance(view_.offset_m, *cloud_m);
    const double nearest_m =
        std::min(distance_m, 0.3 * sky::framed_as<sky::framing::Cloud>(library_, view_.target)->span_m);
    const double wanted_m = std::clamp(distance_m / factor, nearest_m, std::max(distance_m, farthest_zoom_m));
    if (distance_m > 0) view_.offset_m = *cloud_m + (view_.offset_m - *cloud_m) * (wanted_m / distance_m);
    return;
  }
  // Whoever has turned to another body means to come closer to that one.
  const Target aim = anchor_of(library_, view_.target);
  if (const auto host = sky::host_of(library_, view_.anchor)) {
    // Further from a satellite than this, a drag could swing the camera into the planet.
    const ApparentState planet = System(library_, view_).apparent(*host);
    if (glm::length(view_.offset_m) / factor > 0.7 * (glm::length(planet.position_m) - planet.radii_m.x))
      reanchor(library_, view_, *host);
  }
  if (aim != view_.anchor && !sky::host_of(library_, aim) && !object_of(library_, aim)->absence(view_.time) &&
      in_view(aim) && off_centre_rad(aim) < off_centre_rad(view_.anchor) &&
      !Ground(library_, view_).is_near(view_.offset_m)) {
    reanchor(library_, view_, aim);
  }

  const Ground ground(library_, view_);
  const auto held_m = at ? ground.hit_m(view_.offset_m, camera().ray(*at)) : std::nullopt;
  protocol::Coordinates place = ground.coordinates(view_.offset_m);
  place.height_m = std::min(place.height_m / factor, std::max(place.height_m, farthest_zoom_m));
  view_.offset_m = ground.point_m(place);
  // Only on the way in: on the way out, the globe would spin to keep its ground under the pointer.
  if (held_m && factor > 1) grab(*held_m, *at);
}

void Steering::set_field(double fov_rad) {
  const double earlier_rad = std::exchange(view_.fov_rad, fov_rad);
  if (!view_.sky_window) suit_projection_to_field(view_, earlier_rad);
  const ProjectionRow& row = row_of(view_.projection);
  view_.fov_rad =
      std::clamp(fov_rad, narrowest_fov_deg * astro::degree, row.widest_deg / row.widening * astro::degree);
}

void Steering::pitch_and_roll(double pitch_rad, double roll_rad) {
  view_.icrf_from_eye =
      straightened(view_.icrf_from_eye * turn_about({1, 0, 0}, pitch_rad) * turn_about({0, 0, 1}, roll_rad));
}

void face_target(const assets::Library& library, ViewState& view) {
  const glm::dvec3 towards_m = System(library, view).sightline_m(view.target);
  const glm::dvec3 forward = forward_of(view.icrf_from_eye);
  if (is_on_ground(library, view) && !view.diagrams.holds_sky()) {
    const glm::dvec3 up = Ground(library, view).icrf_from_enu(view.offset_m)[2];
    // Underfoot, the least change of aim would be a wide swing about the vertical.
    const bool underfoot =
        is_at_target(library, view) &&
        std::max(angle_between(forward, -up), angle_between(towards_m, -up)) < 5 * astro::degree;
    // The place on which one stands is too near for its direction to be known any better.
    if (underfoot && view.landed && angle_between(forward, towards_m) < 0.02 * astro::degree) return;
    if (!underfoot) view.icrf_from_eye = turned_level(view.icrf_from_eye, forward, towards_m, up);
  }
  view.icrf_from_eye =
      straightened(turn_between(forward_of(view.icrf_from_eye), towards_m) * view.icrf_from_eye);
}

}  // namespace orrery::scene::space
