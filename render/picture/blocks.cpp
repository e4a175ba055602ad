#include "render/picture/blocks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/common.hpp>

namespace orrery::picture {
namespace {

struct Division {
  std::size_t count = 0;  ///< Of the lower half; 0 when there is no street to cut along.
  float cut = 0;
};

/// Sorts the towers along an axis, and finds the gap between them that is nearest to the middle one.
Division find_street(std::span<std::uint32_t> towers, std::span<const Block> blocks, int axis) {
  std::ranges::sort(towers, {}, [&](std::uint32_t tower) { return blocks[tower].low[axis]; });
  const auto smaller_half = [&](std::size_t count) { return std::min(count, towers.size() - count); };
  Division best;
  float reach = blocks[towers[0]].high[axis];
  for (std::size_t i = 1; i < towers.size(); ++i) {
    const Block& block = blocks[towers[i]];
    if (block.low[axis] >= reach && smaller_half(i) > smaller_half(best.count)) best = {i, reach};
    reach = std::max(reach, block.high[axis]);
  }
  return best;
}

class BoxRay {
 public:
  BoxRay(const glm::dvec3& from, const glm::dvec3& direction)
      : from_(from),
        inverse_(1.0 / glm::mix(direction, glm::dvec3(1e-30), glm::equal(direction, glm::dvec3(0)))) {}

  /// Where it enters a box, if that is nearer than `hit`. It is negative from inside.
  std::optional<double> enters(const glm::vec3& low, const glm::vec3& high,
                               const std::optional<BlockModel::Hit>& hit) const {
    const glm::dvec3 a = (glm::dvec3(low) - from_) * inverse_;
    const glm::dvec3 b = (glm::dvec3(high) - from_) * inverse_;
    const glm::dvec3 in = glm::min(a, b);
    const glm::dvec3 out = glm::max(a, b);
    const double entry = std::max({in.x, in.y, in.z});
    if (std::min({out.x, out.y, out.z}) < std::max(entry, 0.0) || (hit && entry >= hit->distance)) return {};
    return entry;
  }

  void try_block(std::span<const Block> blocks, std::uint32_t index, std::uint8_t hidden,
                 std::optional<BlockModel::Hit>& hit) const {
    const Block& block = blocks[index];
    if ((block.groups & hidden) != 0) return;
    if (const auto entry = enters(block.low, block.high, hit); entry && *entry > 0) hit = {index, *entry};
  }

  void try_cell(const BlockModel& model, std::uint32_t index, std::uint8_t hidden,
                std::optional<BlockModel::Hit>& hit) const {
    const BlockModel::Cell& cell = model.cells()[index];
    if (cell.axis < 0) {
      try_block(model.blocks(), cell.other, hidden, hit);
    } else if (enters(cell.low, cell.high, hit)) {
      try_cell(model, index + 1, hidden, hit);
      try_cell(model, cell.other, hidden, hit);
    }
  }

 private:
  glm::dvec3 from_;
  glm::dvec3 inverse_;
};

}  // namespace

BlockModel::BlockModel(std::vector<Block> blocks) : blocks_(std::move(blocks)) {
  std::vector<std::uint32_t> towers;
  for (std::uint32_t i = 0; i < blocks_.size(); ++i) {
    if (blocks_[i].high.y > blocks_[i].low.y) (blocks_[i].slab ? slabs_ : towers).push_back(i);
  }
  std::ranges::stable_sort(slabs_, {}, [&](std::uint32_t slab) { return blocks_[slab].high.y; });
  cells_.reserve(2 * towers.size());
  if (!towers.empty()) divide(towers, 0);
}

void BlockModel::divide(std::span<std::uint32_t> towers, int depth) {
  const std::size_t index = cells_.size();
  Cell cell{.low = blocks_[towers[0]].low, .high = blocks_[towers[0]].high, .other = towers[0]};
  for (const std::uint32_t tower : towers) {
    cell.low = glm::min(cell.low, blocks_[tower].low);
    cell.high = glm::max(cell.high, blocks_[tower].high);
  }
  cells_.push_back(cell);
  if (towers.size() == 1) return;

  // Packed rows always have a street. Other layouts are halved anyway, and their order is then only near.
  constexpr int deepest_street = 48;
  cell.axis = cell.high.x - cell.low.x > cell.high.z - cell.low.z ? 0 : 2;
  Division division = find_street(towers, blocks_, cell.axis);
  if (division.count == 0) {
    cell.axis = 2 - cell.axis;
    division = find_street(towers, blocks_, cell.axis);
  }
  if (division.count == 0 || depth > deepest_street) {
    division = {towers.size() / 2, blocks_[towers[towers.size() / 2]].low[cell.axis]};
  }
  cell.cut = division.cut;
  divide(towers.first(division.count), depth + 1);
  cell.other = static_cast<std::uint32_t>(cells_.size());
  divide(towers.subspan(division.count), depth + 1);
  cells_[index] = cell;
}

std::size_t BlockModel::bytes() const {
  return blocks().size_bytes() + slabs().size_bytes() + cells().size_bytes();
}

std::optional<BlockModel::Hit> BlockModel::first_tower(const glm::dvec3& from, const glm::dvec3& direction,
                                                       std::uint8_t hidden) const {
  std::optional<Hit> hit;
  if (!cells_.empty()) BoxRay(from, direction).try_cell(*this, 0, hidden, hit);
  return hit;
}

std::optional<BlockModel::Hit> BlockModel::first_hit(const glm::dvec3& from, const glm::dvec3& direction,
                                                     std::uint8_t hidden) const {
  std::optional<Hit> hit = first_tower(from, direction, hidden);
  const BoxRay ray(from, direction);
  for (const std::uint32_t slab : slabs_) ray.try_block(blocks_, slab, hidden, hit);
  return hit;
}

}  // namespace orrery::picture
