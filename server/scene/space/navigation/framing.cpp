#include "server/scene/space/navigation/framing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "protocol/error.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/easing.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/link_state.hpp"
#include "server/scene/space/model/view_state.hpp"
#include "server/sky/shapes.hpp"

namespace orrery::scene::space {
namespace {

using astro::degree;

/// Well within the greatest height that a link can hold.
constexpr double farthest_m = 5e24;

/// The distance, in radii, at which a sphere spans a share of the picture's height.
double radii_to_fill(const ViewState& view, double share) {
  return std::hypot(1, 1 / (share * std::tan(view.fov_rad / 2)));
}

double framing_distance_m(const assets::Library& library, const ViewState& view, const Ground& ground,
                          double aspect) {
  if (const assets::Shape* shape = sky::shape_of(library, view.anchor)) {
    const double enlarged = ground.radius_m() / object_of(library, view.anchor)->radius_m();
    return shape->reach_m() * enlarged * radii_to_fill(view, 0.86 * std::min(aspect, 1.05));
  }
  if (!has_ground(library, view.anchor)) {
    return ground.radius_m() * radii_to_fill(view, 0.5 * std::min(aspect, 1.0));
  }
  const double rings = object_of(library, view.anchor)->rings_radii();
  if (rings == 0) return ground.radius_m() * radii_to_fill(view, 0.76 * std::min(aspect, 1.1));
  return ground.radius_m() * rings * radii_to_fill(view, 0.9 * std::min(aspect, 1.35));
}

/// Over the side that was photographed best, if the Sun is up there, and with the Sun well to one side.
std::optional<glm::dvec3> photographed_side(const assets::Survey* survey, const Ground& ground,
                                            const glm::dvec3& sun_m) {
  if (survey == nullptr || !survey->best_side) return std::nullopt;
  const glm::dvec3 best = ground.icrf_from_body() * *survey->best_side;
  const double from_sun_rad = angle_between(best, sun_m);
  if (from_sun_rad > 80 * degree || from_sun_rad < 0.01 * degree) return std::nullopt;
  const double phase_rad = std::clamp(from_sun_rad, 22 * degree, 48 * degree);
  return glm::normalize(sun_m) * std::cos(phase_rad) + across(sun_m, best) * std::sin(phase_rad);
}

/// A little to one side of the Sun, so that the terminator gives the globe its shape.
glm::dvec3 sunlit_side(const assets::Library& library, const ViewState& view, const Ground& ground) {
  if (view.anchor == sun_target) return ground.point_m({10, -90});
  const glm::dvec3 sun_m = System(library, view).position_m(sun_target);
  if (view.anchor.star()) return sun_m;
  if (const auto best = photographed_side(sky::survey_of(library, view.anchor), ground, sun_m)) return *best;
  protocol::Coordinates side = ground.coordinates(sun_m);
  // From higher up, a long rock is never seen end on.
  if (!view.anchor.body()) side.latitude_deg = std::min(side.latitude_deg + 40, 80.0);
  side.longitude_deg += 30;
  // Rings are opened, and on their lit face.
  side.latitude_deg = object_of(library, view.anchor)->rings_radii() > 0
                          ? std::copysign(std::max(std::abs(side.latitude_deg), 20.0), side.latitude_deg)
                          : 0.7 * side.latitude_deg + 12;
  side.height_m = ground.radius_m();
  return ground.point_m(side);
}

/// From above a plane whose pole is the frame's z, on the side of its -x.
void look_down_on(ViewState& view, const glm::dvec3& centre_m, const glm::dmat3& frame, double elevation_rad,
                  double distance_m) {
  const glm::dvec3 back = frame * glm::dvec3(-std::cos(elevation_rad), 0, std::sin(elevation_rad));
  view.offset_m = centre_m + back * distance_m;
  view.icrf_from_eye = facing(-back, frame[2]);
}

}  // namespace

ViewState framed(const assets::Library& library, ViewState view, double aspect) {
  view.anchor = anchor_of(library, view.target);
  view.offset_m = glm::dvec3(0);
  view.landed = false;
  const auto object = object_of(library, view.target);
  if (object->absence(view.time)) {
    const Target target = std::exchange(view.target, object->parent().value_or(sun_target));
    view = view.target == sun_target ? framed_system(view, aspect) : framed(library, view, aspect);
    view.target = target;
    return view;
  }
  if (const auto seen = object->vantage(System(library, view))) {
    view.anchor = seen->anchor;
    view.offset_m =
        seen->centre_m + seen->side * (seen->radius_m * radii_to_fill(view, 0.92 * std::min(aspect, 1.0)));
    view.icrf_from_eye = facing(-seen->side, seen->up);
    return view;
  }
  const sky::Framing framing = object->framing();
  if (const auto* site = std::get_if<sky::framing::Standpoint>(&framing)) {
    return standing(library, view, site->place->latitude_deg, site->place->longitude_deg);
  }
  if (const auto* cloud = std::get_if<sky::framing::Cloud>(&framing)) {
    const double span_m = cloud->span_m > 0 ? cloud->span_m : 2 * object->radius_m();
    const double distance_m = span_m / 2 / std::tan(view.fov_rad / 2) / std::min(aspect, 1.0);
    view.offset_m =
        object->position_m(System(library, view)) + cloud->side * std::min(distance_m, farthest_m);
    view.icrf_from_eye = facing(-cloud->side, cloud->up);
    return view;
  }
  if (const auto* figure = std::get_if<sky::framing::Figure>(&framing)) {
    if (figure->width_rad > 0)
      view.fov_rad = std::min(view.fov_rad, figure->width_rad / std::min(aspect, 1.0));
    // Beyond the planets, so that none of them or their orbits is in the way.
    const glm::dvec3 middle_m = object->position_m(System(library, view));
    view.offset_m = glm::normalize(middle_m) * (60 * astro::au_m);
    view.icrf_from_eye = facing(middle_m, {0, 0, 1});
    return view;
  }
  if (const auto* disc = std::get_if<sky::framing::Disc>(&framing)) {
    look_down_on(view, object->position_m(System(library, view)), disc->icrf_from_disc, 60 * degree,
                 std::min(object->radius_m() * radii_to_fill(view, std::min(aspect, 1.1)), farthest_m));
    return view;
  }
  if (view.target == sun_target && view.scale < 1) return framed_system(view, aspect);
  view.offset_m = sunlit_side(library, view, Ground(library, view));
  return framed_from_here(library, view, aspect);
}

ViewState framed_from_here(const assets::Library& library, ViewState view, double aspect) {
  const Ground ground(library, view);
  view.offset_m = glm::normalize(view.offset_m) * framing_distance_m(library, view, ground, aspect);
  view.icrf_from_eye = facing(-view.offset_m, ground.pole());
  view.landed = false;
  return view;
}

ViewState riding_along(const assets::Library& library, ViewState view) {
  constexpr glm::dvec3 behind_and_above_m(-30e3, 9e3, 14e3);
  view.anchor = view.target;
  view.landed = false;
  const glm::dmat3 axes = Ground(library, view).icrf_from_body();
  const double height_m =
      glm::length(System(library, view).position_m(sky::host_of(library, view.target).value()));
  // From a high orbit, the planet is straight below.
  view.offset_m =
      axes * (behind_and_above_m + glm::dvec3(0, 0, std::min(0.012 * std::max(height_m - 6.8e6, 0.0), 3e5)));
  view.icrf_from_eye = facing(-view.offset_m, axes[2]);
  return view;
}

double close_up_fov_rad(const assets::Library& library, const ViewState& view, double aspect) {
  const System system(library, view);
  const auto object = object_of(library, view.target);
  const sky::Framing framing = object->framing();
  const double distance_m = glm::length(system.sightline_m(view.target));
  // A body gets room round it, and a mere point the field of a small telescope.
  double width_rad =
      4 * system.apparent(view.target).radii_m.x * std::max(object->rings_radii(), 1.0) / distance_m;
  if (view.target.star() || width_rad < 5e-7) width_rad = degree;
  if (const auto* cloud = std::get_if<sky::framing::Cloud>(&framing); cloud != nullptr && cloud->span_m > 0)
    width_rad = cloud->span_m / distance_m;
  if (const auto* figure = std::get_if<sky::framing::Figure>(&framing))
    width_rad = figure->width_rad > 0 ? figure->width_rad : default_fov_rad;
  return std::clamp(width_rad / std::min(aspect, 1.0), narrowest_fov_deg * degree, default_fov_rad);
}

ViewState framed_system(ViewState view, double aspect) {
  view.target = view.anchor = sun_target;
  view.landed = false;
  const double outermost_m = mix_ratio(10.5, 36, view.scale) * astro::au_m;
  const glm::dmat3 ecliptic = astro::icrf_from_ecliptic(view.time);
  look_down_on(view, glm::dvec3(0), {ecliptic[1], -ecliptic[0], ecliptic[2]}, 40 * degree,
               outermost_m * radii_to_fill(view, 0.98 * std::min(aspect, 1.25)));
  return view;
}

ViewState standing(const assets::Library& library, ViewState view, double latitude_deg,
                   double longitude_deg) {
  constexpr double elevation_deg = 10;  // The horizon stays in view, and the sky gets most of it.
  if (!has_ground(library, view.anchor)) {
    throw protocol::Error("bad_link",
                          fmt::format("{} has no ground to stand on, so the position needs a height.",
                                      name_of(library, view.anchor)));
  }
  const Ground ground(library, view);
  view.offset_m = ground.point_m({latitude_deg, longitude_deg, sky::standing_height_m});
  const glm::dmat3 icrf_from_enu = ground.icrf_from_enu(view.offset_m);
  // Towards the equator, where the Sun and the planets pass; or from a moon, towards its planet if that is
  // up.
  double azimuth_deg = latitude_deg >= 0 ? 180 : 0;
  if (const Target planet = object_of(library, view.anchor)->parent().value_or(sun_target);
      planet != sun_target) {
    const glm::dvec3 enu = System(library, view).sightline_m(planet) * icrf_from_enu;
    if (enu.z > 0) azimuth_deg = std::atan2(enu.x, enu.y) / degree;
  }
  view.icrf_from_eye = icrf_from_enu * enu_from_eye(azimuth_deg, elevation_deg);
  view.landed = true;
  return view;
}

ViewState standing_below(const assets::Library& library, const ViewState& view) {
  const protocol::Coordinates below = Ground(library, view).coordinates(view.offset_m);
  // Four decimals are 10 m on the Earth, and keep the link short.
  return standing(library, view, std::round(below.latitude_deg * 1e4) / 1e4,
                  std::round(below.longitude_deg * 1e4) / 1e4);
}

}  // namespace orrery::scene::space
