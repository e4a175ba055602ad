#pragma once

#include "server/scene/common/starlight.hpp"
#include "server/sky/magnitudes.hpp"

namespace orrery::scene::space {

using sky::body_magnitude;
using sky::sun_magnitude;

inline constexpr float sun_effective_k = 5772;

/// The share of a disc that another leaves in view. All three are angles, or all are lengths.
double uncovered_share(double radius, double cover_radius, double apart);

inline float luminance(const glm::vec3& light) {
  return 0.2126F * light.r + 0.7152F * light.g + 0.0722F * light.b;
}

}  // namespace orrery::scene::space
