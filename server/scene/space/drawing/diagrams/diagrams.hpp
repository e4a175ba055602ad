#pragma once

#include <cstddef>

#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// Every diagram that the view asks for. `behind_solids` is how many drawings came before the solids' own.
void draw_diagrams(Canvas& canvas, const Exposure& exposure, std::size_t behind_solids);

// Each is a file of this folder.
void draw_trail(Canvas& canvas);
void draw_sun_paths(Canvas& canvas);
void draw_analemma(Canvas& canvas);
picture::Lines star_trails(const Canvas& canvas, const Exposure& exposure);
void draw_meridian(Canvas& canvas);
void draw_body_marks(Canvas& canvas, const Solid& solid);
void draw_shadow_cones(Canvas& canvas, picture::Fills& fills);
void draw_orbit_marks(Canvas& canvas, picture::Fills& fills);
void draw_ruler(Canvas& canvas);

}  // namespace orrery::scene::space
