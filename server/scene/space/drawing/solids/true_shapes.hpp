#pragma once

#include "server/scene/space/drawing/canvas.hpp"

namespace orrery::scene::space {

/// Sets the solid's true shape, if it has one and is large enough to show it. Near by, its ellipsoid is
/// resized to meet the ground below the camera, so that heights and the horizon are about right.
void give_shape(const Canvas& canvas, Solid& solid);

/// The globe itself; or the same map in the same light on the solid's true shape, where that can be seen.
picture::Drawing in_true_shape(const Solid& solid, picture::Globe globe);

}  // namespace orrery::scene::space
