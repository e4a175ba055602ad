#pragma once

#include "server/scene/space/drawing/canvas.hpp"

namespace orrery::scene::space {

/// The equatorial, ecliptic and galactic grids that are switched on. They get finer as the field narrows.
void draw_grids(Canvas& canvas);

/// The compass points, and the horizon line of a sky window.
void draw_horizon(Canvas& canvas);

/// Azimuth and altitude, for a camera on the ground. It comes after the solids.
void draw_horizon_grid(Canvas& canvas);

}  // namespace orrery::scene::space
