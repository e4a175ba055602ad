#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "render/picture/block_tree.hpp"

/// Upright boxes on a ground plane, with y up, and arcs between them. Colours are as displayed.
namespace orrery::picture {

/// Blocks, arranged so that they can be drawn from back to front and found along a ray. Immutable.
class BlockModel {
 public:
  struct Hit {
    std::uint32_t block = 0;
    double distance = 0;  ///< In lengths of the ray's direction.
  };

  explicit BlockModel(std::vector<Block> blocks);
  /// Much quicker, for the blocks of `plan` with other heights and colours.
  BlockModel(std::vector<Block> blocks, const BlockModel& plan);

  std::span<const Block> blocks() const { return blocks_; }
  /// Each is a block_tree().
  std::span<const BlockCell> slabs() const { return slabs_; }
  std::span<const BlockCell> towers() const { return towers_; }
  std::size_t bytes() const;

  std::optional<Hit> first_hit(const glm::dvec3& from, const glm::dvec3& direction,
                               std::uint8_t hidden) const;
  std::optional<Hit> first_tower(const glm::dvec3& from, const glm::dvec3& direction,
                                 std::uint8_t hidden) const;
  /// Whatever stands before that block.
  std::optional<Hit> hit_on(std::uint32_t block, const glm::dvec3& from, const glm::dvec3& direction) const;

 private:
  std::vector<Block> blocks_;
  std::vector<BlockCell> slabs_;
  std::vector<BlockCell> towers_;
};

struct Tint {
  std::uint32_t block = 0;
  glm::vec3 colour{1};
};

/// A quadratic Bézier curve.
struct Arc {
  glm::vec3 from{0};
  glm::vec3 control{0};
  glm::vec3 to{0};
  glm::vec4 colour{1};
  float width = 1;
  bool dashed = false;
  bool over_towers = false;
};

/// What changes with a selection, and not from frame to frame.
struct BlockStyle {
  std::uint8_t hidden = 0;  ///< Groups of blocks.
  std::vector<Tint> tints;  ///< A later one wins.
  std::vector<Arc> arcs;    ///< Towers hide them.
  /// It shows through whatever stands before it, and is never too small to see. A slab does so by its
  /// outline.
  std::optional<Tint> marked;
};

/// In real pixels. Towers that together are no wider are drawn as one, and smaller slabs are left out.
struct BlockLod {
  float towers_px = 0;
  float slabs_px = 0;
};

struct Blocks {
  std::shared_ptr<const BlockModel> model;
  std::shared_ptr<const BlockStyle> style;
  glm::dvec3 eye{0};
  double near = 0.1;  ///< Depths are stored as `near` over the distance ahead, and arcs stop there.
  BlockLod lod;
};

}  // namespace orrery::picture
