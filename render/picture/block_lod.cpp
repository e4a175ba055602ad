#include "render/picture/block_lod.hpp"

#include <cmath>
#include <limits>
#include <vector>

#include "render/picture/facets.hpp"

namespace orrery::picture {
namespace {

/// Budgets and costs count small quads, of which llvmpipe draws about 400 a millisecond on one core. These
/// are for 1280x720, and hold every tower of a city of 15,000 that is seen whole.
struct BlockBudget {
  float towers;
  float slabs;
};
constexpr BlockBudget moving_budget{8'000, 2'000};
constexpr BlockBudget still_budget{45'000, 8'000};

/// What a cell adds to a frame.
struct CellCost {
  float size_px = 0;
  float rough = 0;  ///< While it is under the threshold.
  float whole = 0;  ///< For one block, once it is over.
};

/// Lowers the threshold step by step, opening the cells that come to be over it, until the budget is spent.
template <typename Estimate>
float finest_threshold(std::span<const BlockCell> cells, const BlockProjection& projection,
                       std::uint8_t hidden, float budget, Estimate estimate) {
  constexpr float coarsest_px = 8192;
  constexpr float finest_px = 0.5F;
  constexpr float step = 0.88F;
  struct Closed {
    std::uint32_t cell;
    CellCost cost;
  };
  thread_local std::vector<Closed> kept_memory;
  std::vector<Closed>& closed = kept_memory;
  closed.clear();
  const auto add = [&](std::uint32_t index) {
    const BlockCell& cell = cells[index];
    if (is_unseen(cells, index, projection, hidden)) return;
    const CellCost cost = estimate(cell);
    budget -= cost.rough;
    if (!cell.is_one_block() || cost.whole > cost.rough) closed.push_back({index, cost});
  };
  if (!cells.empty()) add(0);

  float afforded_px = std::numeric_limits<float>::infinity();
  while (afforded_px > finest_px) {
    if (closed.empty()) return 0;
    const float threshold_px = std::min(afforded_px * step, coarsest_px);
    std::size_t kept = 0;
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (std::size_t i = 0; i < closed.size(); ++i) {
      const auto [index, cost] = closed[i];
      if (cost.size_px <= threshold_px) {
        closed[kept++] = closed[i];
        continue;
      }
      budget += cost.rough;
      if (cells[index].is_one_block()) {
        budget -= cost.whole;
      } else {
        add(index + 1);
        add(cells[index].upper_half);
      }
      if (budget < 0) return afforded_px;
    }
    closed.resize(kept);
    afforded_px = threshold_px;
  }
  return afforded_px;
}

}  // namespace

BlockLod affordable_lod(const Blocks& blocks, const Camera& camera, const Viewport& viewport, Detail detail) {
  const BlockProjection projection(blocks.eye, camera, viewport, {0, viewport.height_px});
  const bool still = detail == Detail::still;
  const BlockBudget budget = still ? still_budget : moving_budget;
  // A smaller frame is asked for to save time. A larger still is drawn in bands, which share the work.
  const auto sides = static_cast<float>(std::sqrt(viewport.width_px / 1280.0 * viewport.height_px / 720.0));
  const float scale = still ? std::clamp(sides, 1.0F, 3.0F) : std::clamp(sides, 0.6F, 1.0F);

  const auto of_towers = [&](const BlockCell& cell) {
    constexpr float point = 0.3F;
    const float size_px = towers_px(cell, projection);
    const float tall_px = (cell.high.y - cell.low.y) * projection.px_per_unit(cell.low, cell.high);
    const float rough = !still && size_px + tall_px < Speck::longest_px ? point : 1;
    const float box = size_px > shadowless_px ? 4 : 3;
    return CellCost{size_px, rough, size_px > needle_px(detail) ? box : rough};
  };
  // A slab under the threshold is left out, and costs only the look at it.
  const auto of_slabs = [&](const BlockCell& cell) {
    return CellCost{slab_px(cell, projection), 0.05F, 1.5F};
  };
  const std::uint8_t hidden = blocks.style->hidden;
  return {finest_threshold(blocks.model->towers(), projection, hidden, scale * budget.towers, of_towers),
          finest_threshold(blocks.model->slabs(), projection, hidden, scale * budget.slabs, of_slabs)};
}

}  // namespace orrery::picture
