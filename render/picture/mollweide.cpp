#include "render/picture/mollweide.hpp"

#include <algorithm>
#include <cmath>

namespace orrery::picture {

glm::dvec3 GlobePoint::direction() const {
  const double level = std::cos(latitude_rad);
  return {level * std::cos(longitude_rad), level * std::sin(longitude_rad), std::sin(latitude_rad)};
}

GlobePoint GlobePoint::towards(const glm::dvec3& direction) {
  return {std::atan2(direction.z, std::hypot(direction.x, direction.y)),
          std::atan2(direction.y, direction.x)};
}

glm::dvec2 to_mollweide(const GlobePoint& point) {
  // The usual 2θ + sin 2θ = π sin φ has a triple root at the pole, where Newton's method crawls. With
  // a = π - 2θ it is a - sin a = the cap's area, and a³/6 starts within a few steps of the answer.
  const double cap = std::numbers::pi * (1 - std::abs(std::sin(point.latitude_rad)));
  double a = std::cbrt(6 * cap);
  for (int step = 0; step < 4 && a > 1e-3; ++step) a -= (a - std::sin(a) - cap) / (1 - std::cos(a));
  return {point.longitude_rad / std::numbers::pi * std::sin(a / 2),
          std::copysign(std::cos(a / 2), point.latitude_rad)};
}

std::optional<GlobePoint> from_mollweide(const glm::dvec2& place) {
  if (place.x * place.x + place.y * place.y > 1) return std::nullopt;
  const double theta = std::asin(place.y);
  const double sine = std::clamp((2 * theta + std::sin(2 * theta)) / std::numbers::pi, -1.0, 1.0);
  return GlobePoint{std::asin(sine), std::numbers::pi * place.x / std::cos(theta)};
}

}  // namespace orrery::picture
