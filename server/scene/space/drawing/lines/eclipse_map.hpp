#pragma once

#include "server/scene/space/drawing/canvas.hpp"

namespace orrery::scene::space {

/// The path of a solar eclipse that is near in time, on the Earth as seen from above.
void draw_eclipse_map(Canvas& canvas);

}  // namespace orrery::scene::space
