#pragma once

#include "server/scene/space/drawing/exposure.hpp"
#include "server/sky/small_bodies/comet.hpp"

namespace orrery::scene::space {

/// The coma and both tails. `nucleus_m` is from the camera, before the lens. It goes behind the solids.
void draw_comet(Canvas& canvas, const Exposure& exposure, const sky::Comet& comet,
                const glm::dvec3& nucleus_m);

}  // namespace orrery::scene::space
