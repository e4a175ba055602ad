#pragma once

#include "server/scene/space/drawing/canvas.hpp"

namespace orrery::scene::space {

/// Draws the asteroids on their own orbits, far brighter than they are, once the camera is far enough from
/// the planets to see them as a belt.
void draw_belt(Canvas& canvas);

}  // namespace orrery::scene::space
