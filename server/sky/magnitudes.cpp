#include "server/sky/magnitudes.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>

#include <glm/geometric.hpp>

#include "server/astro/units.hpp"

namespace orrery::sky {
namespace {

/// How much fainter than its albedo says, as measured (Mallama and Hilton 2018).
std::optional<double> measured_dimming_mag(std::string_view slug, double phase_deg) {
  const auto polynomial = [&](std::initializer_list<double> coefficients) {
    double sum = 0;
    for (const double coefficient : coefficients | std::views::reverse) sum = sum * phase_deg + coefficient;
    return sum;
  };
  if (slug == "mercury")
    return polynomial({0.08, 6.328e-2, -1.6336e-3, 3.3644e-5, -3.4265e-7, 1.6893e-9, -3.0334e-12});
  if (slug == "venus") {
    return phase_deg < 163.7 ? polynomial({0, -1.044e-3, 3.687e-4, -2.814e-6, 8.938e-9})
                             : polynomial({240.44228, -2.81914, 8.39034e-3});
  }
  if (slug == "mars")
    return phase_deg < 50 ? polynomial({0, 2.267e-2, -1.302e-4}) : polynomial({1.234, -2.573e-2, 3.445e-4});
  return std::nullopt;
}

/// The light at a phase angle over that when full. Unless it has been measured, that of a matt sphere for
/// air, and the Moon's curve (Allen 1973) for bare ground.
double phase_share(const assets::Body& body, double phase_rad) {
  if (const auto dimming_mag = measured_dimming_mag(body.slug, phase_rad / astro::degree))
    return std::pow(10, -0.4 * *dimming_mag);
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
