#pragma once

#include "server/assets/body.hpp"

namespace orrery::sky {

inline constexpr double sun_magnitude = -26.74;  ///< V, from 1 au.

/// The V magnitude of a sunlit body. The vectors are from its centre, on its own axes.
double body_magnitude(const assets::Body& body, const glm::dvec3& to_sun_m, const glm::dvec3& to_camera_m);

}  // namespace orrery::sky
