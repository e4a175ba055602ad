#pragma once

#include "server/scene/space/drawing/canvas.hpp"

namespace orrery::scene::space {

/// For a phone that is held up to the sky: an arrow the way to turn for the target, and a ring once it is
/// near.
void draw_signpost(Canvas& canvas);

}  // namespace orrery::scene::space
