#pragma once

#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// The IAU's boundaries of the constellations, with the target's picked out.
void draw_boundaries(Canvas& canvas, const Exposure& exposure);

}  // namespace orrery::scene::space
