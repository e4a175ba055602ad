#pragma once

#include <array>
#include <vector>

#include "render/picture/block_projection.hpp"
#include "render/picture/blocks.hpp"
#include "render/picture/camera.hpp"
#include "render/picture/facets.hpp"

namespace orrery::picture {

/// Turns blocks into triangles, from back to front, in five batches whatever their number. Once its buffers
/// have grown, building allocates nothing. It takes time in proportion to what the band shows at the
/// threshold.
class BlockMesh {
 public:
  enum Batch : unsigned char { slabs, shadows, specks, towers, arcs, batch_count };

  void build(const Blocks& blocks, const Camera& camera, const Viewport& viewport, Detail detail,
             const Band& band);

  const Facets& facets() const { return facets_; }
  /// Batch i is the indexes from starts()[i] to starts()[i + 1].
  const std::array<std::size_t, batch_count + 1>& starts() const { return starts_; }

 private:
  /// A block's corners, as homogeneous points. Bits 0, 1 and 2 of the index choose the high x, y and z.
  using Corners = std::array<glm::vec3, 8>;

  /// A tower, or several that are drawn as one.
  struct Piece {
    const BlockCell* cell;
    float size_px;
  };

  Corners corners_of(const Block& block) const;
  const glm::vec3& colour_of(const Blocks& blocks, std::uint32_t block) const;

  void find_slabs(const Blocks& blocks, std::uint32_t index);
  void find_pieces(const Blocks& blocks, std::uint32_t index);
  void add_slabs(const Blocks& blocks);
  void add_towers(const Blocks& blocks, Detail detail);
  void add_arc(const Arc& arc, int most_segments);
  void add_mark(const Block& block, const glm::vec3& colour);
  void add_walls(const Block& block, const Corners& corners, const glm::vec4& colour);
  void add_top(const Block& block, const Corners& corners, const glm::vec4& colour);
  void add_shadow(const Block& block, float size_px, float strength);
  /// With `as_point`, false when it is too long for one.
  bool add_needle(const Block& block, const glm::vec3& colour, bool as_point);

  Facets facets_;
  std::array<std::size_t, batch_count + 1> starts_{};
  BlockProjection projection_;
  float pixel_ratio_ = 1;
  /// For each block, where its tint may be in the style's list. Never cleared: a stale place is seen to be
  /// so.
  std::vector<std::uint32_t> tint_places_;
  std::vector<const BlockCell*> slabs_;
  std::vector<Piece> pieces_;
};

}  // namespace orrery::picture
