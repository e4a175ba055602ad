#pragma once

#include "server/scene/space/drawing/exposure.hpp"
#include "server/scene/space/drawing/solids/materials.hpp"

namespace orrery::scene::space {

/// Draws a sunlit body: a point of light when it is small, else its air, its ground and its rings.
/// Returns its magnitude.
double draw_body(Canvas& canvas, const Exposure& exposure, const Solid& solid, const Material& material,
                 const picture::Texture& grain);

}  // namespace orrery::scene::space
