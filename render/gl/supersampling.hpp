#pragma once

#include <functional>

#include "render/gl/render_context.hpp"

namespace orrery::gl {

/// Has `draw` paint opaque triangles at twice the size, with depths, and lays them over the picture with
/// smooth edges. It is called once for each strip of the rows in hand, which bounds the memory.
void supersample(RenderContext& context, const std::function<void(int first_row, int row_count)>& draw);

}  // namespace orrery::gl
