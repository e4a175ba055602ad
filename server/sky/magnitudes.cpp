#include "server/sky/magnitudes.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "server/astro/units.hpp"

namespace orrery::sky {
namespace {

/// The light at a phase angle over that when full: a matt sphere for air, and the Moon's curve (Allen 1973)
/// for bare ground.
double phase_share(const assets::Body& body, double phase_rad) {
  constexpr double smallest_giant_m = 2e7;
  if (body.atmosphere || body.radii_m.x > smallest_giant_m) {
    const double matt = (std::sin(phase_rad) + (astro::pi - phase_rad) * std::cos(phase_rad)) / astro::pi;
    // Haze scatters forwards, which keeps a crescent bright.
    return matt + 0.015 * phase_rad;
  }
  const double phase_deg = phase_rad / astro::degree;
  return std::pow(10, -0.4 * (0.026 * phase_deg + 4e-9 * std::pow(phase_deg, 4)));
}

}  // namespace

double body_magnitude(const assets::Body& body, const glm::dvec3& to_sun_m, const glm::dvec3& to_camera_m) {
  const double sun_m = glm::length(to_sun_m);
  const double camera_m = glm::length(to_camera_m);
  const double phase_rad =
      std::acos(std::clamp(glm::dot(to_sun_m, to_camera_m) / (sun_m * camera_m), -1.0, 1.0));
  const double size = std::sqrt(body.radii_m.x * body.radii_m.z) / camera_m * astro::au_m / sun_m;
  const double globe =
      sun_magnitude - 2.5 * std::log10(body.geometric_albedo * phase_share(body, phase_rad) * size * size);
  if (!body.rings || to_sun_m.z * to_camera_m.z <= 0) return globe;
  // Saturn's rings by their tilt (Müller 1893).
  const double tilt = std::min({std::abs(to_sun_m.z) / sun_m, std::abs(to_camera_m.z) / camera_m, 0.5});
  return globe - 2.6 * tilt + 1.25 * tilt * tilt;
}

}  // namespace orrery::sky
