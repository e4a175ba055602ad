#pragma once

#include <span>
#include <vector>

#include "server/scene/space/drawing/canvas.hpp"

namespace orrery::scene::space {

/// The shadows of a body's planet, moons and fellow moons that fall on it. Only the true scale has any.
std::vector<picture::Shadow> shadows_on(const Canvas& canvas, int body);

/// The share of the Sun's disc seen from a point. Vectors are as in picture::Globe.
double sunlit_share(std::span<const picture::Shadow> shadows, const glm::dvec3& point,
                    const glm::dvec3& to_sun);

/// From a body to the Sun, on the body's axes.
inline glm::dvec3 sun_direction(const Canvas& canvas, const Solid& solid) {
  return solid.on_body(glm::normalize(canvas.body(0).centre_m - solid.centre_m));
}

}  // namespace orrery::scene::space
