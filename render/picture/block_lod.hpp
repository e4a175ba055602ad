#pragma once

#include "render/picture/block_projection.hpp"
#include "render/picture/blocks.hpp"

/// The level of detail, which holds a frame of any number of blocks to one budget of work.
namespace orrery::picture {

/// The finest threshold that the picture can afford. Finding it takes time in proportion to the budget.
BlockLod affordable_lod(const Blocks& blocks, const Camera& camera, const Viewport& viewport, Detail detail);

/// Whether a cell is hidden or out of sight. A small one costs less to draw than to test.
inline bool is_unseen(std::span<const BlockCell> cells, std::uint32_t index,
                      const BlockProjection& projection, std::uint8_t hidden) {
  constexpr std::uint32_t tested_cells = 6;
  const BlockCell& cell = cells[index];
  return (cell.groups & hidden) != 0 || (cell.upper_half > index + tested_cells && projection.misses(cell));
}

/// What is held against the threshold: the pixels across a cell of towers, and across a cell's largest slab.
inline float towers_px(const BlockCell& cell, const BlockProjection& projection) {
  return std::max(cell.high.x - cell.low.x, cell.high.z - cell.low.z) *
         projection.px_per_unit(cell.low, cell.high);
}
inline float slab_px(const BlockCell& cell, const BlockProjection& projection) {
  return cell.girth * projection.px_per_unit(cell.low, cell.high);
}

/// Up to this size a tower is one point or one quad, however fine the threshold.
constexpr float needle_px(Detail detail) { return detail == Detail::still ? 1.2F : 4; }
/// Under this size it casts no shadow.
inline constexpr float shadowless_px = 4;

}  // namespace orrery::picture
