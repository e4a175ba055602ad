#pragma once

#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// From 0 to 1. What is drawn on the stars gives way to a day sky, to travel, and to the schematic view.
float figure_presence(const Canvas& canvas, const Exposure& exposure);

/// The stick figures and names of the view's sky culture and of the asterisms, as far as its layers show
/// them.
void draw_figures(Canvas& canvas, const Exposure& exposure);

}  // namespace orrery::scene::space
