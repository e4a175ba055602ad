#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/diagrams/diagrams.hpp"
#include "server/scene/space/drawing/diagrams/track.hpp"

namespace orrery::scene::space {
namespace {

class BodyMarker {
 public:
  BodyMarker(Canvas& canvas, const Solid& solid)
      : canvas_(canvas),
        solid_(solid),
        pen_(canvas, 1.8F),
        presence_(fade(solid.view.distance - 1, 0.02, 0.1)),
        size_m_(std::max(solid.view.radius_m, least_size_px * pen_.pixel_m(solid.centre_m))) {
    const Seasons seasons(canvas, solid.target.index);
    pole_ = seasons.pole;
    upright_ = glm::dot(pole_, seasons.orbit_pole) < 0 ? -seasons.orbit_pole : seasons.orbit_pole;
  }

  void draw() {
    if (presence_ == 0) return;
    if (canvas_.view.shows(Layer::tropics)) draw_circles();
    if (canvas_.view.shows(Layer::axis)) draw_axis();
    if (canvas_.view.shows(Layer::sunlight)) draw_sunlight();
    pen_.finish();
  }

 private:
  /// From across its orbit a planet is a point, and its axis must still show.
  static constexpr double least_size_px = 20;

  double tilt_rad() const { return angle_between(pole_, upright_); }
  glm::dvec3 shown_m(const glm::dvec3& from_centre_m) const {
    const glm::dvec3 point_m = solid_.centre_m + from_centre_m;
    return &solid_ == &canvas_.anchor() ? point_m : canvas_.lens.seen(point_m);
  }
  /// Just clear of the ground, which would hide a line that lay on it.
  glm::dvec3 on_ground_m(double latitude_rad, double longitude_rad) const {
    return shown_m(solid_.seen.icrf_from_body *
                   sky::surface_point_m(solid_.seen.radii_m, true, latitude_rad / astro::degree,
                                        longitude_rad / astro::degree, 0.6 * pen_.pixel_m(solid_.centre_m)));
  }
  glm::vec4 ink(const glm::vec3& colour, float share = 1) const {
    return {colour, 0.95F * presence_ * share};
  }

  void draw_axis() {
    constexpr glm::vec3 white{0.92F, 0.95F, 1};
    const double reach_m = 1.3 * size_m_;
    pen_.line(shown_m(-pole_ * reach_m), shown_m(pole_ * reach_m), ink(white));
    pen_.label("N", shown_m(pole_ * reach_m), ink(white), Pen::Side::above);
    const float large = fade(solid_.radius_px, 20, 40);
    if (large == 0 || tilt_rad() < 0.1 * astro::degree) return;
    pen_.dashes(shown_m(upright_ * size_m_), shown_m(upright_ * reach_m), ink(white, 0.6F * large), 5);
    const auto arc = [&](double share) {
      return shown_m(turn_between(upright_, pole_, share) * upright_ * (1.17 * size_m_));
    };
    pen_.curve(arc, 0, 1, 4, ink(white, 0.6F * large));
    pen_.label(fmt::format("{:.1f}°", tilt_rad() / astro::degree), arc(0.5), ink(white, large),
               Pen::Side::above, diagram_rank + 1);
  }

  void draw_circles() {
    constexpr glm::vec3 red{1, 0.42F, 0.38F};
    constexpr glm::vec3 amber{1, 0.75F, 0.3F};
    constexpr glm::vec3 ice{0.35F, 0.8F, 1};
    const bool is_earth = solid_.target == sky::earth_target(canvas_.library);
    const glm::dvec3 eye = solid_.on_body(-solid_.centre_m);
    const double nearest_rad = std::atan2(eye.y, eye.x);
    const auto circle = [&](double latitude_rad, const glm::vec3& colour, std::string_view name) {
      pen_.curve([&](double rad) { return on_ground_m(latitude_rad, rad); }, 0, 2 * astro::pi, 24,
                 ink(colour, fade(solid_.radius_px, 6, 14)));
      pen_.label(name, on_ground_m(latitude_rad, nearest_rad), ink(colour, fade(solid_.radius_px, 50, 90)),
                 latitude_rad > 1 ? Pen::Side::below : Pen::Side::above);
    };
    circle(0, red, "Equator");
    circle(tilt_rad(), amber, is_earth ? "Tropic of Cancer" : "Tropic");
    circle(-tilt_rad(), amber, is_earth ? "Tropic of Capricorn" : "Tropic");
    circle(astro::pi / 2 - tilt_rad(), ice, is_earth ? "Arctic Circle" : "Polar circle");
    circle(tilt_rad() - astro::pi / 2, ice, is_earth ? "Antarctic Circle" : "Polar circle");
  }

  void draw_sunlight() {
    constexpr glm::vec3 yellow{1, 0.88F, 0.35F};
    const glm::dvec3 to_sun = glm::normalize(canvas_.body(0).centre_m - solid_.centre_m);
    const glm::dvec3 aside = glm::cross(to_sun, across(to_sun, solid_.centre_m));
    const auto ray_m = [&](double along, double beside) {
      return shown_m((to_sun * along + aside * beside) * size_m_);
    };
    // A small body's name may lie where the middle one would.
    for (const double beside : {-0.8, 0.0, 0.8})
      pen_.arrow(ray_m(2.1, beside), ray_m(1.2, beside),
                 ink(yellow, beside == 0 ? fade(solid_.radius_px, 20, 40) : 1));
    pen_.label("Sunlight", ray_m(1.65, 0), ink(yellow, fade(solid_.radius_px, 20, 40)), Pen::Side::above);
    const glm::dvec3 overhead = solid_.on_body(to_sun);
    const glm::dvec3 spot_m = on_ground_m(std::asin(overhead.z), std::atan2(overhead.y, overhead.x));
    pen_.dot(spot_m, ink(yellow, fade(solid_.radius_px, 20, 40)), 4);
    pen_.label("Sun overhead", spot_m, ink(yellow, fade(solid_.radius_px, 50, 90)), Pen::Side::below,
               diagram_rank + 1);
  }

  Canvas& canvas_;
  const Solid& solid_;
  Pen pen_;
  float presence_;
  double size_m_;
  glm::dvec3 pole_{0};
  glm::dvec3 upright_{0};  ///< The pole of its orbit round the Sun, on the side of its own.
};

}  // namespace

void draw_body_marks(Canvas& canvas, const Solid& solid) { BodyMarker(canvas, solid).draw(); }

}  // namespace orrery::scene::space
