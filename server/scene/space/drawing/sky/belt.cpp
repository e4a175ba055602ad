#include "server/scene/space/drawing/sky/belt.hpp"

#include <algorithm>

#include "server/astro/units.hpp"

namespace orrery::scene::space {
namespace {

/// The schematic belt is two rings, parted at the gap where an orbit takes 2/5 of Jupiter's.
double schematic_ring_m(const assets::Asteroid& asteroid, const sky::RealityScale& scale) {
  constexpr double gap_au = 2.82;
  const double axis_au = asteroid.orbit.semi_major_axis_m / astro::au_m;
  if (asteroid.trojan)
    return scale.schematic_distance_m(asteroid.orbit.semi_major_axis_m) +
           (asteroid.orbit.eccentricity - 0.07) * astro::au_m;
  const double ring_au = axis_au < gap_au ? 2.2 : 3.45;
  const double middle_au = axis_au < gap_au ? 2.55 : 3.1;
  return scale.schematic_distance_m(ring_au * astro::au_m) +
         0.16 * std::clamp(axis_au - middle_au, -0.4, 0.4) * astro::au_m;
}

}  // namespace

void draw_belt(Canvas& canvas) {
  const glm::dvec3 sun_m = canvas.body(0).centre_m;
  const double belt_px = 3 * astro::au_m / canvas.body(0).distance_m * canvas.camera().focal;
  const float presence = fade(canvas.anchor().distance_m / astro::au_m, 0.15, 1.5) * fade(belt_px, 10, 160);
  if (presence <= 0) return;

  const sky::RealityScale& scale = canvas.system.scale();
  const glm::dvec3 pole = astro::icrf_from_ecliptic(canvas.view.time)[2];
  const double flattening = 0.975 * (1 - canvas.view.scale);
  picture::Sprites rocks;
  for (const assets::Asteroid& asteroid : canvas.library.asteroids) {
    glm::dvec3 point_m = astro::position_m(asteroid.orbit, canvas.view.time.tdb_days);
    if (!scale.is_true()) {
      point_m = scale.on_circle_m(schematic_ring_m(asteroid, scale),
                                  point_m - pole * (glm::dot(point_m, pole) * flattening));
    }
    point_m = canvas.lens.seen(point_m + sun_m);
    const auto at = canvas.on_screen(point_m);
    if (!at || canvas.hides(point_m)) continue;
    const float size = std::clamp((13.5F - asteroid.absolute_magnitude) / 6, 0.15F, 1.0F);
    const glm::vec3 colour = asteroid.trojan ? glm::vec3(0.9F, 0.66F, 0.52F) : glm::vec3(0.86F, 0.78F, 0.66F);
    rocks.sprites.push_back(
        {.at = *at, .sigma = 0.55F + 0.3F * size, .peak = colour * (presence * (0.24F + 0.45F * size))});
  }
  canvas.add(std::move(rocks));
}

}  // namespace orrery::scene::space
