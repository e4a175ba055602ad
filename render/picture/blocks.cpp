#include "render/picture/blocks.hpp"

#include <algorithm>

#include <glm/common.hpp>

namespace orrery::picture {
namespace {

class BoxRay {
 public:
  BoxRay(const glm::dvec3& from, const glm::dvec3& direction, std::uint8_t hidden)
      : from_(from),
        inverse_(1.0 / glm::mix(direction, glm::dvec3(1e-30), glm::equal(direction, glm::dvec3(0)))),
        hidden_(hidden) {}

  const std::optional<BlockModel::Hit>& hit() const { return hit_; }

  /// Where it enters a box, if that is nearer than the hit. It is negative from inside.
  std::optional<double> enters(const glm::vec3& low, const glm::vec3& high) const {
    const glm::dvec3 a = (glm::dvec3(low) - from_) * inverse_;
    const glm::dvec3 b = (glm::dvec3(high) - from_) * inverse_;
    const glm::dvec3 in = glm::min(a, b);
    const glm::dvec3 out = glm::max(a, b);
    const double entry = std::max({in.x, in.y, in.z});
    if (std::min({out.x, out.y, out.z}) < std::max(entry, 0.0) || (hit_ && entry >= hit_->distance))
      return {};
    return entry;
  }

  void try_tree(std::span<const BlockCell> cells) {
    // A ray along a street of a million towers tries fewer. Boxes all in one place would have it try each.
    constexpr int most_tries = 10'000;
    tries_left_ = most_tries;
    if (!cells.empty()) try_cell(cells, 0);
  }

 private:
  void try_cell(std::span<const BlockCell> cells, std::uint32_t index) {
    const BlockCell& cell = cells[index];
    if ((cell.groups & hidden_) != 0 || --tries_left_ < 0) return;
    const auto entry = enters(cell.low, cell.high);
    if (!entry) return;
    if (cell.is_one_block()) {
      if (*entry > 0) hit_ = {cell.largest, *entry};
      return;
    }
    const bool lower_is_nearer = from_[cell.axis] < cell.cut;
    try_cell(cells, lower_is_nearer ? index + 1 : cell.upper_half);
    try_cell(cells, lower_is_nearer ? cell.upper_half : index + 1);
  }

  glm::dvec3 from_;
  glm::dvec3 inverse_;
  std::uint8_t hidden_;
  int tries_left_ = 0;
  std::optional<BlockModel::Hit> hit_;
};

}  // namespace

BlockModel::BlockModel(std::vector<Block> blocks)
    : blocks_(std::move(blocks)), slabs_(block_tree(blocks_, true)), towers_(block_tree(blocks_, false)) {}

BlockModel::BlockModel(std::vector<Block> blocks, const BlockModel& plan)
    : blocks_(std::move(blocks)),
      slabs_(refitted_tree(plan.slabs_, blocks_)),
      towers_(refitted_tree(plan.towers_, blocks_)) {}

std::size_t BlockModel::bytes() const {
  return blocks().size_bytes() + slabs().size_bytes() + towers().size_bytes();
}

std::optional<BlockModel::Hit> BlockModel::first_tower(const glm::dvec3& from, const glm::dvec3& direction,
                                                       std::uint8_t hidden) const {
  BoxRay ray(from, direction, hidden);
  ray.try_tree(towers_);
  return ray.hit();
}

std::optional<BlockModel::Hit> BlockModel::first_hit(const glm::dvec3& from, const glm::dvec3& direction,
                                                     std::uint8_t hidden) const {
  BoxRay ray(from, direction, hidden);
  ray.try_tree(towers_);
  ray.try_tree(slabs_);
  return ray.hit();
}

std::optional<BlockModel::Hit> BlockModel::hit_on(std::uint32_t block, const glm::dvec3& from,
                                                  const glm::dvec3& direction) const {
  const auto entry = BoxRay(from, direction, 0).enters(blocks_[block].low, blocks_[block].high);
  return entry && *entry > 0 ? std::optional(Hit{block, *entry}) : std::nullopt;
}

}  // namespace orrery::picture
