#pragma once

#include <algorithm>
#include <array>

#include <glm/common.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "render/picture/block_tree.hpp"
#include "render/picture/camera.hpp"

namespace orrery::picture {

/// The rows of a picture that are being drawn, in real pixels.
struct Band {
  int first = 0;
  int count = 0;
};

/// How an eye sees blocks, in real pixels. Points are homogeneous: pixels times the distance ahead, and that
/// distance.
class BlockProjection {
 public:
  BlockProjection() = default;
  BlockProjection(const glm::dvec3& eye, const Camera& camera, const Viewport& viewport, const Band& band)
      : eye_(eye), focal_px_(static_cast<float>(camera.focal * viewport.pixel_ratio())) {
    constexpr float margin_px = 24;
    const glm::mat3 rows =
        glm::dmat3((camera.right() * camera.focal + camera.forward() * camera.centre.x) *
                       (viewport.width_px / viewport.width),
                   (camera.forward() * camera.centre.y - camera.up() * camera.focal) * viewport.pixel_ratio(),
                   camera.forward());
    pixels_from_world_ = glm::transpose(rows);
    const glm::vec2 low = glm::vec2(0, band.first) - margin_px;
    const glm::vec2 high = glm::vec2(viewport.width_px, band.first + band.count) + margin_px;
    inward_ = {rows[2], rows[0] - low.x * rows[2], high.x * rows[2] - rows[0], rows[1] - low.y * rows[2],
               high.y * rows[2] - rows[1]};
  }

  const glm::vec3& eye() const { return eye_; }
  float focal_px() const { return focal_px_; }
  glm::vec3 project(const glm::vec3& point) const { return pixels_from_world_ * (point - eye_); }
  const glm::mat3& pixels_from_world() const { return pixels_from_world_; }

  /// At the nearest corner of a box. It is huge for a box that reaches behind the eye.
  float px_per_unit(const glm::vec3& low, const glm::vec3& high) const {
    return focal_px_ / std::max(-farthest(-inward_[0], low, high), 1e-6F);
  }

  /// Whether neither a cell's blocks nor their shadows, which fall towards +x and -z, can show in the band.
  bool misses(const BlockCell& cell) const {
    const float shadow = 0.6F * cell.girth + 0.45F * (cell.high.y - cell.low.y);
    const glm::vec3 low = cell.low - glm::vec3(0, 0, shadow);
    const glm::vec3 high = cell.high + glm::vec3(shadow, 0, 0);
    return std::ranges::any_of(inward_,
                               [&](const glm::vec3& normal) { return farthest(normal, low, high) < 0; });
  }

 private:
  /// How far from the eye a box reaches in a direction.
  float farthest(const glm::vec3& direction, const glm::vec3& low, const glm::vec3& high) const {
    const glm::vec3 reach = glm::max(direction * (low - eye_), direction * (high - eye_));
    return reach.x + reach.y + reach.z;
  }

  glm::vec3 eye_{0};
  float focal_px_ = 1;
  glm::mat3 pixels_from_world_{1};
  std::array<glm::vec3, 5>
      inward_{};  ///< The normals of the planes that bound the sight, the forward one first.
};

}  // namespace orrery::picture
