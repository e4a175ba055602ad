#include "render/picture/block_tree.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <glm/common.hpp>

namespace orrery::picture {
namespace {

struct Division {
  std::size_t count = 0;  ///< Of the lower half; 0 when there is no street to cut along.
  float cut = 0;
  int axis = 0;
};

BlockCell cell_of(const Block& block, std::uint32_t index) {
  const glm::vec3 size = block.high - block.low;
  return {.low = block.low,
          .high = block.high,
          .largest = index,
          .girth = block.girth(),
          .roofs = size.x * size.z,
          .walls = (size.x + size.z) / 2 * size.y,
          .groups = block.groups};
}

BlockCell cell_round(const BlockCell& a, const BlockCell& b) {
  return {.low = glm::min(a.low, b.low),
          .high = glm::max(a.high, b.high),
          .largest = a.girth >= b.girth ? a.largest : b.largest,
          .girth = std::max(a.girth, b.girth),
          .roofs = a.roofs + b.roofs,
          .walls = a.walls + b.walls,
          .groups = static_cast<std::uint8_t>(a.groups & b.groups)};
}

/// A cell with one half left becomes that half.
void refit_cell(std::span<const BlockCell> plan, std::uint32_t index, std::span<const Block> blocks,
                const std::vector<bool>& standing, std::vector<BlockCell>& cells) {
  const BlockCell& planned = plan[index];
  if (planned.is_one_block()) {
    cells.push_back(cell_of(blocks[planned.largest], planned.largest));
  } else if (standing[index + 1] && standing[planned.upper_half]) {
    const std::size_t place = cells.size();
    cells.emplace_back();
    refit_cell(plan, index + 1, blocks, standing, cells);
    const auto upper_half = static_cast<std::uint32_t>(cells.size());
    refit_cell(plan, planned.upper_half, blocks, standing, cells);
    BlockCell& cell = cells[place] = cell_round(cells[place + 1], cells[upper_half]);
    cell.cut = planned.cut;
    cell.upper_half = upper_half;
    cell.axis = planned.axis;
  } else {
    refit_cell(plan, standing[index + 1] ? index + 1 : planned.upper_half, blocks, standing, cells);
  }
}

class BlockDivider {
 public:
  BlockDivider(std::span<const Block> blocks, std::vector<BlockCell>& cells)
      : blocks_(blocks), cells_(cells) {}

  void divide(std::span<std::uint32_t> members, int streets_left) {
    const std::size_t index = cells_.size();
    cells_.push_back(cell_of(blocks_[members[0]], members[0]));
    if (members.size() == 1) return;

    // Packed rows always have a street. Other layouts are halved anyway, and their order is then only near.
    const int axis = longer_axis(members);
    Division division;
    if (streets_left > 0) division = find_street(members, axis);
    if (streets_left > 0 && division.count == 0) division = find_street(members, 2 - axis);
    if (division.count == 0) division = halve(members, axis);

    divide(members.first(division.count), streets_left - 1);
    const auto upper_half = static_cast<std::uint32_t>(cells_.size());
    divide(members.subspan(division.count), streets_left - 1);
    BlockCell& cell = cells_[index] = cell_round(cells_[index + 1], cells_[upper_half]);
    cell.cut = division.cut;
    cell.upper_half = upper_half;
    cell.axis = static_cast<std::int16_t>(division.axis);
  }

 private:
  int longer_axis(std::span<const std::uint32_t> members) const {
    glm::vec3 least(std::numeric_limits<float>::max());
    glm::vec3 most = -least;
    for (const std::uint32_t member : members) {
      least = glm::min(least, blocks_[member].low);
      most = glm::max(most, blocks_[member].low);
    }
    return most.x - least.x > most.z - least.z ? 0 : 2;
  }

  /// Sorts the towers along an axis, and finds the gap between them that is nearest to the middle one.
  Division find_street(std::span<std::uint32_t> towers, int axis) const {
    // They are often sorted already, by the last cut, which takes this sort one pass.
    boost::sort::pdqsort_branchless(towers.begin(), towers.end(), [&](std::uint32_t a, std::uint32_t b) {
      return blocks_[a].low[axis] < blocks_[b].low[axis];
    });
    const auto smaller_half = [&](std::size_t count) { return std::min(count, towers.size() - count); };
    Division best;
    float reach = blocks_[towers[0]].high[axis];
    for (std::size_t i = 1; i < towers.size(); ++i) {
      const Block& block = blocks_[towers[i]];
      if (block.low[axis] >= reach && smaller_half(i) > smaller_half(best.count)) best = {i, reach, axis};
      reach = std::max(reach, block.high[axis]);
    }
    return best;
  }

  Division halve(std::span<std::uint32_t> members, int axis) const {
    const auto start_of = [&](std::uint32_t member) { return blocks_[member].low[axis]; };
    const auto middle = members.begin() + std::ssize(members) / 2;
    std::ranges::nth_element(members, middle, {}, start_of);
    return {members.size() / 2, start_of(*middle), axis};
  }

  std::span<const Block> blocks_;
  std::vector<BlockCell>& cells_;
};

}  // namespace

float Block::girth() const { return std::max(high.x - low.x, high.z - low.z) + (high.y - low.y) / 8; }

Block BlockCell::stand_in() const {
  // From a usual height, a wall shows about so many times as large as a roof of the same area.
  constexpr float wall_weight = 1.5F;
  constexpr float tiny = 1e-9F;
  const glm::vec3 room = high - low;
  const float height = std::min(walls / std::sqrt(roofs + tiny), room.y);
  const float lean = wall_weight * height / 2;
  const float side = std::sqrt(lean * lean + roofs + wall_weight * walls) - lean;
  const glm::vec3 inset =
      glm::vec3(room.x, 0, room.z) * (1 - std::min(side / std::sqrt(room.x * room.z + tiny), 1.0F)) / 2.0F;
  return {low + inset, {high.x - inset.x, low.y + height, high.z - inset.z}};
}

std::vector<BlockCell> block_tree(std::span<const Block> blocks, bool of_slabs) {
  constexpr int deepest_street = 48;
  std::vector<std::uint32_t> members;
  for (std::uint32_t i = 0; i < blocks.size(); ++i) {
    if (blocks[i].slab == of_slabs && blocks[i].high.y > blocks[i].low.y) members.push_back(i);
  }
  std::vector<BlockCell> cells;
  cells.reserve(2 * members.size());
  if (!members.empty()) BlockDivider(blocks, cells).divide(members, of_slabs ? 0 : deepest_street);
  return cells;
}

std::vector<BlockCell> refitted_tree(std::span<const BlockCell> plan, std::span<const Block> blocks) {
  std::vector<bool> standing(plan.size());
  for (std::size_t index = plan.size(); index-- > 0;) {
    const BlockCell& cell = plan[index];
    standing[index] = cell.is_one_block() ? blocks[cell.largest].high.y > blocks[cell.largest].low.y
                                          : standing[index + 1] || standing[cell.upper_half];
  }
  std::vector<BlockCell> cells;
  cells.reserve(plan.size());
  if (!plan.empty() && standing[0]) refit_cell(plan, 0, blocks, standing, cells);
  return cells;
}

}  // namespace orrery::picture
