#pragma once

#include <optional>

#include "server/assets/body.hpp"
#include "server/scene/common/starlight.hpp"

namespace orrery::scene::space {

inline constexpr double sun_magnitude = -26.74;  ///< V, from 1 au.
inline constexpr float sun_effective_k = 5772;

/// The V magnitude of a sunlit body. The vectors are from its centre, on its own axes.
double body_magnitude(const assets::Body& body, const glm::dvec3& to_sun_m, const glm::dvec3& to_camera_m);

/// The share of a disc that another leaves in view. All three are angles, or all are lengths.
double uncovered_share(double radius, double cover_radius, double apart);

inline float luminance(const glm::vec3& light) {
  return 0.2126F * light.r + 0.7152F * light.g + 0.0722F * light.b;
}

}  // namespace orrery::scene::space
