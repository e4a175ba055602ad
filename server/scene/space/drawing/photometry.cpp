#include "server/scene/space/drawing/photometry.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/geometric.hpp>

#include "server/astro/units.hpp"

namespace orrery::scene::space {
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

glm::vec3 star_colour(float b_minus_v) {
  // Black bodies against a white of about 6500 K, from B-V = -0.4 to 2 in steps of 0.4.
  static constexpr std::array<glm::vec3, 7> ramp{{{0.58F, 0.70F, 1.00F},
                                                  {0.74F, 0.82F, 1.00F},
                                                  {0.98F, 0.97F, 1.00F},
                                                  {1.00F, 0.91F, 0.77F},
                                                  {1.00F, 0.81F, 0.58F},
                                                  {1.00F, 0.70F, 0.44F},
                                                  {1.00F, 0.58F, 0.32F}}};
  const float place = std::clamp((b_minus_v + 0.4F) / 0.4F, 0.0F, 5.999F);
  const auto below = static_cast<std::size_t>(place);
  return glm::mix(ramp[below], ramp[below + 1], glm::fract(place));
}

picture::Sprite point_of_light(const glm::dvec2& at, double excess, const glm::vec3& colour) {
  // A screen spans 6 magnitudes and the sky 12, so light is compressed, and the bright ones grow instead.
  constexpr float least_sigma = 0.6F;
  const auto steps = static_cast<float>(std::min(excess, 8.5) + 0.5 * std::clamp(excess - 8.5, 0.0, 4.0));
  const float light = 0.095F * std::exp(0.68F * steps) * glm::smoothstep(0.0F, 0.8F, steps);
  const float growth = light > 0.8F ? std::pow(light / 0.8F, 0.33F) : 1;
  return {.at = at,
          .sigma = least_sigma * growth,
          .halo = 0.11F * glm::smoothstep(2.0F, 6.0F, light),
          .peak = colour * (light / (growth * growth))};
}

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

double uncovered_share(double radius, double cover_radius, double apart) {
  if (apart >= radius + cover_radius) return 1;
  const double ratio = cover_radius / radius;
  const double d = apart / radius;
  if (d <= std::abs(1 - ratio)) return std::max(1 - ratio * ratio, 0.0);
  const auto segment = [](double cosine) {
    const double angle = std::acos(std::clamp(cosine, -1.0, 1.0));
    return angle - std::sin(2 * angle) / 2;
  };
  const double to_chord = ((d - ratio) * (d + ratio) + 1) / (2 * d);
  return std::clamp(1 - (segment(to_chord) + ratio * ratio * segment((d - to_chord) / ratio)) / astro::pi,
                    0.0, 1.0);
}

}  // namespace orrery::scene::space
