#pragma once

#include "render/picture/picture.hpp"

namespace orrery::scene::space {

/// Ends a curved picture at its rim, and repeats at each edge of a panorama the light that the other cuts.
void finish_edges(picture::Picture& picture);

}  // namespace orrery::scene::space
