#pragma once

#include "server/astro/discs.hpp"
#include "server/scene/common/starlight.hpp"
#include "server/sky/magnitudes.hpp"

namespace orrery::scene::space {

using astro::uncovered_share;
using sky::body_magnitude;
using sky::sun_magnitude;

inline constexpr float sun_effective_k = 5772;

inline float luminance(const glm::vec3& light) {
  return 0.2126F * light.r + 0.7152F * light.g + 0.0722F * light.b;
}

}  // namespace orrery::scene::space
