#pragma once

#include "render/picture/marks.hpp"

namespace orrery::scene {

/// As displayed, with a brightest channel of 1.
glm::vec3 black_body_colour(float temperature_k);

/// The point of light that is `excess` magnitudes brighter than the faintest one shown.
picture::Sprite point_of_light(const glm::dvec2& at, double excess, const glm::vec3& colour);

}  // namespace orrery::scene
