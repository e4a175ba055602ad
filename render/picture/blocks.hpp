#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

/// Upright boxes on a ground plane, with y up, and arcs between them. Colours are as displayed.
namespace orrery::picture {

struct Block {
  glm::vec3 low{0};
  glm::vec3 high{0};
  glm::vec3 colour{1};
  std::uint8_t groups = 0;  ///< Bits by which it can be hidden.
  bool slab = false;        ///< It lies under the others, which are towers. Towers' footprints don't overlap.
};

/// Blocks, arranged so that they can be drawn from back to front and found along a ray. Immutable.
class BlockModel {
 public:
  /// A part of the towers. Its halves lie on either side of an upright plane; the lower half is the next
  /// cell.
  struct Cell {
    glm::vec3 low{0};
    glm::vec3 high{0};
    float cut = 0;
    int axis = -1;            ///< 0 or 2; -1 for one tower.
    std::uint32_t other = 0;  ///< The upper half, or the tower.
  };
  struct Hit {
    std::uint32_t block = 0;
    double distance = 0;  ///< In lengths of the ray's direction.
  };

  explicit BlockModel(std::vector<Block> blocks);

  std::span<const Block> blocks() const { return blocks_; }
  /// The lowest first.
  std::span<const std::uint32_t> slabs() const { return slabs_; }
  std::span<const Cell> cells() const { return cells_; }
  std::size_t bytes() const;

  std::optional<Hit> first_hit(const glm::dvec3& from, const glm::dvec3& direction,
                               std::uint8_t hidden) const;
  std::optional<Hit> first_tower(const glm::dvec3& from, const glm::dvec3& direction,
                                 std::uint8_t hidden) const;

 private:
  void divide(std::span<std::uint32_t> towers, int depth);

  std::vector<Block> blocks_;
  std::vector<std::uint32_t> slabs_;
  std::vector<Cell> cells_;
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
};

/// What changes with a selection, and not from frame to frame.
struct Dressing {
  std::uint8_t hidden = 0;  ///< Groups of blocks.
  std::vector<Tint> tints;  ///< A later one wins.
  std::vector<Arc> arcs;    ///< Towers hide them.
};

struct Blocks {
  std::shared_ptr<const BlockModel> model;
  std::shared_ptr<const Dressing> dressing;
  glm::dvec3 eye{0};
  double near = 0.1;  ///< Depths are stored as `near` over the distance ahead, and arcs stop there.
};

}  // namespace orrery::picture
