#pragma once

#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// Lists a solid as an object, and names it if it is bright, or large, or its orbit is in view.
void name_solid(Canvas& canvas, const Exposure& exposure, const Solid& solid, double magnitude);

}  // namespace orrery::scene::space
