#include "server/scene/space/drawing/shadows.hpp"

#include <algorithm>
#include <iterator>

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/photometry.hpp"

namespace orrery::scene::space {
namespace {

std::vector<int> shadow_casters(const Canvas& canvas, int index) {
  const int parent = canvas.library.bodies[index].parent;
  std::vector<int> casters;
  std::ranges::copy(canvas.majors.major_children(index), std::back_inserter(casters));
  if (parent > 0) {
    casters.push_back(parent);
    std::ranges::remove_copy(canvas.majors.major_children(parent), std::back_inserter(casters), index);
  }
  return casters;
}

/// A round shadow that stands in for a caster's own.
struct Outline {
  glm::dvec3 centre_m;  ///< From the caster's axis.
  double radius_m;
};

/// A flattened planet's shadow is an ellipse, but a moon meets only a short piece of its edge. This is the
/// circle that touches it there. `body_m` is from the axis, at right angles to it.
Outline outline_near(const Solid& caster, const glm::dvec3& axis, const glm::dvec3& body_m, double radius_m) {
  const glm::dvec3& radii_m = caster.seen.radii_m;
  Outline outline{glm::dvec3(0), std::sqrt(radii_m.x * radii_m.z)};
  if (outline.radius_m < 3 * radius_m) return outline;
  for (int round = 0; round < 3; ++round) {
    const glm::dvec3 normal = across(axis, body_m - outline.centre_m);
    const glm::dvec3 stretched_m = radii_m * caster.on_body(normal);
    outline.radius_m = glm::length(stretched_m);
    const glm::dvec3 touching_m = caster.seen.icrf_from_body * (radii_m * stretched_m / outline.radius_m);
    const glm::dvec3 along_edge = glm::cross(axis, normal);
    outline.centre_m = along_edge * glm::dot(touching_m, along_edge);
  }
  return outline;
}

}  // namespace

std::vector<picture::Shadow> shadows_on(const Canvas& canvas, int body) {
  std::vector<picture::Shadow> shadows;
  if (!canvas.system.scale().is_true() || body == 0) return shadows;
  const Solid& solid = canvas.body(body);
  const double unit_m = solid.view.radius_m;
  const glm::dvec3 body_m = canvas.system.heliocentric_m(body, solid.seen.time.tdb_days);
  const double sun_rad = astro::sun_radius_m / glm::length(body_m);

  for (const int index : shadow_casters(canvas, body)) {
    /// More than light time shifts one body against the other.
    constexpr double slack_rad = 0.003;
    const Solid& cover = canvas.body(index);
    const glm::dvec3 apart_m = solid.centre_m - cover.centre_m;
    const double widest_m =
        1.1 * (unit_m + cover.view.radius_m) + glm::length(apart_m) * (sun_rad + slack_rad);
    if (glm::dot(apart_m, body_m) <= 0 || glm::length(glm::cross(apart_m, glm::normalize(body_m))) > widest_m)
      continue;
    // The shadow left the caster a moment ago, and both have moved round the Sun since.
    const astro::Instant cast = solid.seen.time.earlier_by(glm::length(apart_m) / astro::light_m_s);
    const glm::dvec3 caster_m = canvas.system.heliocentric_m(index, cast.tdb_days);
    const glm::dvec3 axis = glm::normalize(caster_m);
    const double behind_m = glm::dot(body_m - caster_m, axis);
    const glm::dvec3 off_axis_m = body_m - caster_m - axis * behind_m;
    const Outline outline = outline_near(cover, axis, off_axis_m, unit_m);
    const glm::dvec3 miss_m = outline.centre_m - off_axis_m;

    const assets::Body& caster = canvas.library.bodies[index];
    // Air widens a shadow by about a hundredth (Danjon 1951).
    const double radius_m = outline.radius_m * (caster.atmosphere ? 1.012 : 1);
    const double sun_m = sun_rad * behind_m;
    if (glm::length(miss_m) > 1.02 * unit_m + radius_m + sun_m || radius_m < 0.05 * sun_m) continue;
    shadows.push_back({.centre = solid.on_body(miss_m) / unit_m,
                       .radius = static_cast<float>(radius_m / unit_m),
                       .sun_radius = static_cast<float>(sun_m / unit_m),
                       .sun_radius_slope = static_cast<float>(sun_rad),
                       .refracted = caster.atmosphere ? 1.0F : 0.0F});
  }
  std::ranges::sort(shadows, std::greater{}, &picture::Shadow::radius);
  if (shadows.size() > picture::max_shadows) shadows.resize(picture::max_shadows);
  return shadows;
}

double sunlit_share(std::span<const picture::Shadow> shadows, const glm::dvec3& point,
                    const glm::dvec3& to_sun) {
  double share = 1;
  for (const picture::Shadow& shadow : shadows) {
    const double apart = glm::length(glm::cross(point - glm::dvec3(shadow.centre), to_sun));
    share *= uncovered_share(shadow.sun_radius - shadow.sun_radius_slope * glm::dot(point, to_sun),
                             shadow.radius, apart);
  }
  return share;
}

}  // namespace orrery::scene::space
