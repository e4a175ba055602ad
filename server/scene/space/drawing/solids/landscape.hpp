#pragma once

#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::assets {
class Landscape;
}

namespace orrery::scene::space {

/// Null unless the view has one, and the camera is on its ground.
const assets::Landscape* shown_landscape(const assets::Library& library, const ViewState& view);

/// Draws the view's landscape, if the camera is on its ground, and takes away the labels that it covers.
void draw_landscape(Canvas& canvas, const Exposure& exposure);

}  // namespace orrery::scene::space
