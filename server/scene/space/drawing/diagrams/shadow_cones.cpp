#include <algorithm>
#include <array>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/diagrams/diagrams.hpp"
#include "server/scene/space/drawing/diagrams/pen.hpp"

namespace orrery::scene::space {
namespace {

/// An umbra or a penumbra. Lengths along it count from its caster's centre, away from the Sun.
struct ShadowCone {
  const char* name;
  glm::dvec3 start_m;
  glm::dvec3 axis;
  double start_radius_m;
  double slope;
  double length_m;
  glm::vec4 ink;

  double radius_m(double along_m) const { return start_radius_m + slope * along_m; }
  glm::dvec3 point_m(double along_m, const glm::dvec3& outwards) const {
    return start_m + axis * along_m + outwards * radius_m(along_m);
  }
};

std::array<ShadowCone, 2> cones_of(const Canvas& canvas, const Solid& caster) {
  const glm::dvec3 from_sun_m = caster.centre_m - canvas.body(0).centre_m;
  const double sun_m = glm::length(from_sun_m);
  // As shadows_on() has it, air widens a shadow.
  const double radius_m = std::sqrt(caster.seen.radii_m.x * caster.seen.radii_m.z) *
                          (canvas.library.bodies[caster.target.index].atmosphere ? 1.012 : 1);
  const double narrowing = (astro::sun_radius_m - radius_m) / sun_m;
  const double widening = (astro::sun_radius_m + radius_m) / sun_m;
  const glm::dvec3 axis = from_sun_m / sun_m;
  double length_m = radius_m / narrowing;
  // A moon's shadow ends on its planet.
  if (const int parent = canvas.library.bodies[caster.target.index].parent; parent > 0) {
    const Solid& planet = canvas.body(parent);
    const glm::dvec3 planet_m = planet.centre_m - caster.centre_m;
    if (glm::dot(planet_m, axis) > 0 && glm::length(glm::cross(planet_m, axis)) < planet.view.radius_m)
      length_m = glm::dot(planet_m, axis);
  }
  constexpr glm::vec4 blue{0.5F, 0.7F, 1, 0.55F};
  constexpr glm::vec4 violet{0.72F, 0.55F, 1, 0.95F};
  return {{{"Penumbra", caster.centre_m, axis, radius_m, widening, length_m, blue},
           {"Umbra", caster.centre_m, axis, radius_m, -narrowing, std::min(length_m, radius_m / narrowing),
            violet}}};
}

/// Between the two lines where the sight grazes it. From inside it, or along it, there are none.
void draw_cone_sides(const Canvas& canvas, const ShadowCone& cone, Pen& pen, picture::Fills& fills) {
  const double eye_along_m = -glm::dot(cone.start_m, cone.axis);
  const double cosine = cone.radius_m(eye_along_m) / glm::length(glm::cross(cone.start_m, cone.axis));
  if (!(std::abs(cosine) < 1)) return;
  const glm::dvec3 to_eye = across(cone.axis, -cone.start_m);
  const glm::dvec3 aside = glm::cross(cone.axis, to_eye) * std::sqrt(1 - cosine * cosine);
  const glm::dvec3 left = to_eye * cosine + aside;
  const glm::dvec3 right = to_eye * cosine - aside;
  const glm::vec4 wash = cone.ink * glm::vec4(1, 1, 1, 0.24F);
  const std::array<Tracer::Point, 4> outline{{{cone.point_m(0, left), wash},
                                              {cone.point_m(cone.length_m, left), wash},
                                              {cone.point_m(cone.length_m, right), wash},
                                              {cone.point_m(0, right), wash}}};
  tint(canvas, outline, fills);
  pen.line(outline[0].at_m, outline[1].at_m, cone.ink);
  pen.line(outline[3].at_m, outline[2].at_m, cone.ink);

  const double named_m = std::min(0.5 * cone.length_m, 220 * pen.pixel_m(cone.start_m));
  const float wide = fade(cone.start_radius_m / pen.pixel_m(cone.start_m), 3, 6);
  const glm::dvec3 upper = glm::dot(left - right, canvas.camera().up()) > 0 ? left : right;
  const bool is_umbra = cone.slope < 0;
  pen.label(cone.name, cone.point_m(named_m, is_umbra ? left + right - upper : upper),
            {glm::vec3(cone.ink), wide}, is_umbra ? Pen::Side::below : Pen::Side::above);
}

/// The circle that a moon would have to cross, while it is near.
void draw_cone_section(const Canvas& canvas, const ShadowCone& cone, const Solid& moon, Pen& pen) {
  const glm::dvec3 moon_m = moon.centre_m - cone.start_m;
  const double along_m = glm::dot(moon_m, cone.axis);
  if (along_m <= 0 || cone.radius_m(along_m) <= 0) return;
  const float near = fade(glm::length(glm::cross(moon_m, cone.axis)) / cone.start_radius_m, 12, 6);
  if (near == 0) return;
  const glm::dvec3 top = across(cone.axis, canvas.camera().up());
  const auto circle = [&](double rad) {
    const glm::dvec3 point_m = cone.point_m(along_m, turn_about(cone.axis, rad) * top);
    // Nearer along the same line of sight, so that it crosses the moon's face.
    return canvas.lens.seen(point_m * std::max(1 - 2 * moon.view.radius_m / moon.distance_m, 0.5));
  };
  pen.curve(circle, 0, 2 * astro::pi, 16, cone.ink * glm::vec4(1, 1, 1, near));
  const float large = fade(cone.radius_m(along_m) / pen.pixel_m(circle(0)), 30, 50);
  pen.label(cone.name, circle(0), {glm::vec3(cone.ink), near * large}, Pen::Side::above);
}

}  // namespace

void draw_shadow_cones(Canvas& canvas, picture::Fills& fills) {
  const int earth = sky::earth_target(canvas.library).index;
  const bool from_space = !is_on_ground(canvas.library, canvas.view);
  Pen pen(canvas, 1.2F);
  for (int index = 1; index < std::ssize(canvas.library.bodies); ++index) {
    const bool is_home = index == earth || canvas.library.bodies[index].parent == earth;
    if (!is_home && !canvas.is_chosen(index)) continue;
    for (const ShadowCone& cone : cones_of(canvas, canvas.body(index))) {
      if (cone.length_m < 8 * pen.pixel_m(cone.start_m)) continue;
      if (from_space) draw_cone_sides(canvas, cone, pen, fills);
      for (const int moon : canvas.majors.major_children(index)) {
        if (is_home || canvas.is_chosen(moon)) draw_cone_section(canvas, cone, canvas.body(moon), pen);
      }
    }
  }
  pen.finish();
}

}  // namespace orrery::scene::space
