#include "server/scene/space/drawing/shadows.hpp"

#include <algorithm>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/photometry.hpp"

namespace orrery::scene::space {
namespace {

std::vector<int> shadow_casters(const assets::Library& library, int index) {
  const assets::Body& body = library.bodies[index];
  std::vector<int> casters = body.children;
  if (body.parent > 0) {
    casters.push_back(body.parent);
    for (const int fellow : library.bodies[body.parent].children) {
      if (fellow != index) casters.push_back(fellow);
    }
  }
  return casters;
}

}  // namespace

std::vector<picture::Shadow> shadows_on(const Canvas& canvas, int body) {
  std::vector<picture::Shadow> shadows;
  if (!canvas.system.scale().is_true() || body == 0) return shadows;
  const Solid& solid = canvas.body(body);
  const double unit_m = solid.view.radius_m;
  const glm::dvec3 body_m = canvas.system.heliocentric_m(body, solid.seen.time.tdb_days);
  const double sun_rad = astro::sun_radius_m / glm::length(body_m);

  for (const int index : shadow_casters(canvas.library, body)) {
    const glm::dvec3 apart_m = solid.centre_m - canvas.body(index).centre_m;
    if (glm::dot(apart_m, body_m) <= 0) continue;
    // The shadow left the caster a moment ago, and both have moved round the Sun since.
    const astro::Instant cast = solid.seen.time.earlier_by(glm::length(apart_m) / astro::light_m_s);
    const glm::dvec3 caster_m = canvas.system.heliocentric_m(index, cast.tdb_days);
    const glm::dvec3 axis = glm::normalize(caster_m);
    const double behind_m = glm::dot(body_m - caster_m, axis);
    const glm::dvec3 miss_m = caster_m + axis * behind_m - body_m;

    const assets::Body& caster = canvas.library.bodies[index];
    // Air widens a shadow by about a hundredth (Danjon 1951).
    const double radius_m = std::sqrt(caster.radii_m.x * caster.radii_m.z) * (caster.atmosphere ? 1.012 : 1);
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
