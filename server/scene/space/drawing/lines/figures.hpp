#pragma once

#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// Draws and names the constellations. The lines join the stars where they are, so they come apart with
/// travel.
void draw_figures(Canvas& canvas, const Exposure& exposure);

}  // namespace orrery::scene::space
