#pragma once

#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// The drawings of the western constellations, each stretched between three of its stars.
void draw_art(Canvas& canvas, const Exposure& exposure);

}  // namespace orrery::scene::space
