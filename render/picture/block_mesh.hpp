#pragma once

#include <array>
#include <vector>

#include <glm/mat3x3.hpp>

#include "render/picture/blocks.hpp"
#include "render/picture/camera.hpp"
#include "render/picture/facets.hpp"

namespace orrery::picture {

/// Turns blocks into triangles, from back to front, in five batches whatever their number. Once its buffers
/// have grown, building allocates nothing.
class BlockMesh {
 public:
  enum Batch : unsigned char { slabs, shadows, specks, towers, arcs, batch_count };

  void build(const Blocks& blocks, const Camera& camera, const Viewport& viewport, Detail detail);

  const Facets& facets() const { return facets_; }
  /// Batch i is the indexes from starts()[i] to starts()[i + 1].
  const std::array<std::size_t, batch_count + 1>& starts() const { return starts_; }

 private:
  /// A block's corners, as homogeneous points. Bits 0, 1 and 2 of the index choose the high x, y and z.
  using Corners = std::array<glm::vec3, 8>;

  glm::vec3 project(const glm::vec3& point) const { return pixels_from_world_ * (point - eye_); }
  Corners corners_of(const glm::vec3& low, const glm::vec3& high) const;
  /// Pixels across its footprint; infinite beside the eye.
  float size_px(const Block& block) const;

  void find_towers(const BlockModel& model, std::uint32_t cell, std::uint8_t hidden);
  void add_slabs(const BlockModel& model, std::uint8_t hidden);
  void add_walls(const Block& block, const Corners& corners, const glm::vec3& colour);
  void add_top(const Block& block, const Corners& corners, const glm::vec3& colour);
  void add_shadow(const Block& block, float size_px);
  /// With `as_point`, false when it is too long for one.
  bool add_needle(const Block& block, const glm::vec3& colour, bool as_point);

  Facets facets_;
  std::array<std::size_t, batch_count + 1> starts_{};
  std::vector<glm::vec3> colours_;
  std::vector<std::uint32_t> towers_;
  glm::mat3 pixels_from_world_{1};
  glm::vec3 eye_{0};
  float focal_px_ = 1;
};

}  // namespace orrery::picture
