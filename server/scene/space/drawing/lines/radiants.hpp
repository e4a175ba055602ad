#pragma once

#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// From the Earth's ground, those of the meteor showers that are under way; from anywhere, the target's.
void draw_radiants(Canvas& canvas, const Exposure& exposure);

}  // namespace orrery::scene::space
