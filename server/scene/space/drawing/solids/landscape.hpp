#pragma once

#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// Draws the view's landscape, if the camera is on its ground, and takes away the labels that it covers.
void draw_landscape(Canvas& canvas, const Exposure& exposure);

}  // namespace orrery::scene::space
