#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

namespace orrery::picture {

/// An upright box, with y up. Its colour is as displayed.
struct Block {
  /// One length for how large it looks.
  float girth() const;

  glm::vec3 low{0};
  glm::vec3 high{0};
  glm::vec3 colour{1};
  std::uint8_t groups = 0;  ///< Bits by which it can be hidden.
  bool slab = false;        ///< It lies under the others, which are towers. Towers' footprints don't overlap.
};

/// Some of the blocks. Its halves lie on either side of an upright plane; the lower half is the next cell.
struct BlockCell {
  bool is_one_block() const { return axis < 0; }
  /// One box in place of them all, which covers about as much of a picture.
  Block stand_in() const;

  glm::vec3 low{0};
  glm::vec3 high{0};
  std::uint32_t largest = 0;  ///< The block of the greatest girth.
  float girth = 0;            ///< That block's.
  float roofs = 0;            ///< The area of all the footprints.
  float walls = 0;            ///< The area of one wall of each.
  float cut = 0;
  std::uint32_t upper_half = 0;
  std::int16_t axis = -1;   ///< 0 or 2.
  std::uint8_t groups = 0;  ///< Those that all its blocks are in.
};

/// A tree of the slabs or of the towers, without those of no height. The first cell is the whole. Towers are
/// parted along their streets, so that the tree gives their order from any eye.
std::vector<BlockCell> block_tree(std::span<const Block> blocks, bool of_slabs);

/// The same from the tree of other blocks on the same footprints, without sorting again. Those that it left
/// out stay out.
std::vector<BlockCell> refitted_tree(std::span<const BlockCell> plan, std::span<const Block> blocks);

}  // namespace orrery::picture
