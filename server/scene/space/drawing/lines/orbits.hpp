#pragma once

#include "server/scene/space/drawing/canvas.hpp"

namespace orrery::scene::space {

/// From 0 to 1: how much a body's orbit reads as an orbit from here, and not as a line across the sky.
float orbit_presence(const Canvas& canvas, int body);

/// Draws each featured body's orbit as the curve that it follows at this moment, brightest just behind it.
void draw_orbits(Canvas& canvas);

}  // namespace orrery::scene::space
