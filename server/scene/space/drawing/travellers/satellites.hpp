#pragma once

#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// The chosen satellite with its orbit, the famous ones as they shine from the ground, and with their layer
/// all the rest. It goes over the solids.
void draw_satellites(Canvas& canvas, const Exposure& exposure);

}  // namespace orrery::scene::space
