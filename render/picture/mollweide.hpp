#pragma once

#include <numbers>
#include <optional>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

/// Mollweide's equal-area projection (1805), scaled so that the whole map is the unit disc: x runs east and
/// y north. A picture of it is twice as wide as it is high.
namespace orrery::picture {

struct GlobePoint {
  double latitude_rad = 0;
  double longitude_rad = 0;  ///< East is positive.

  /// x is towards longitude 0, and z north.
  glm::dvec3 direction() const;
  static GlobePoint towards(const glm::dvec3& direction);
};

/// The half-axes of the map that has the area of the unit sphere.
inline constexpr glm::dvec2 mollweide_axes{2 * std::numbers::sqrt2, std::numbers::sqrt2};

/// The longitude must be within half a turn of 0.
glm::dvec2 to_mollweide(const GlobePoint& point);
/// Nothing outside the map.
std::optional<GlobePoint> from_mollweide(const glm::dvec2& place);

}  // namespace orrery::picture
