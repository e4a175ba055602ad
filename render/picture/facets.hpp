#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "render/picture/block_projection.hpp"
#include "render/picture/blocks.hpp"

/// Projected quadrilaterals and curves that carry their own distances to their edges, so that a shader
/// smooths them exactly, however thin they are. Without a GPU, multisampling would cost more than all the
/// drawing.
namespace orrery::picture {

struct FacetVertex {
  glm::vec3 at;      ///< Real pixels, and depth.
  glm::vec4 inside;  ///< Pixels inside the foot, one side, the head and the other side.
  glm::vec4 colour;
  glm::vec2 finish;  ///< See FacetStyle.
};

struct FacetStyle {
  glm::vec4 colour{1};
  float fade = 0;        ///< How much darker the foot is; for a shadow, how much fainter the head is.
  float rim = 0;         ///< How much lighter the edges are.
  glm::vec4 overlap{0};  ///< Pixels by which each edge reaches under a neighbour, so that no seam shows.
  float blur = 1;        ///< The width of the edges, in pixels.
};

/// A distant tower as one point, which costs a quarter of what two triangles do.
struct Speck {
  static constexpr float longest_px = 11;

  glm::vec3 foot;  ///< Homogeneous, as is the head.
  glm::vec3 head;
  float width_px = 1;
  float roof_share = 0;  ///< Of its length.
  glm::vec3 roof_colour{1};
  float wall_light = 1;  ///< Against the roof's.
};

/// Triangles and points for one frame. Corners are homogeneous: pixels times the distance ahead, and that
/// distance. It keeps its memory when cleared. It takes no more once it is far beyond what any real city
/// needs, so that a file of boxes all in one place cannot hold up the renderer.
class Facets {
 public:
  /// What lies outside the band will be left out. The rest is the same as in the whole picture.
  void clear(const glm::vec2& size_px, const Band& band, float near);

  /// The corners go round, and the first two are the foot. They may lie behind the eye.
  void add_quad(const std::array<glm::vec3, 4>& corners, const FacetStyle& style);
  /// False when it is too long for a point. Its vertex has its direction and half sizes in `inside`, and the
  /// roof's length and the point's size in `finish`.
  bool add_speck(const Speck& speck);
  void add_arc(const std::array<glm::vec3, 3>& points, const Arc& arc, float pixel_ratio, int most_segments);

  /// Whether the points all lie beyond one edge of the band.
  template <std::size_t Count>
  bool misses(const std::array<glm::vec3, Count>& points) const {
    constexpr float margin = 16;  // The soft edges of a sliver meet far beyond its tip.
    unsigned shared = ~0U;
    for (const glm::vec3& p : points) {
      shared &= unsigned(p.x < -margin * p.z) | unsigned(p.y < (rows_[0] - margin) * p.z) << 1U |
                unsigned(p.x > (size_.x + margin) * p.z) << 2U |
                unsigned(p.y > (rows_[1] + margin) * p.z) << 3U | unsigned(p.z <= 0) << 4U;
    }
    return shared != 0;
  }

  std::vector<FacetVertex> vertices;
  std::vector<std::uint32_t> indexes;

 private:
  bool add_small_quad(const std::array<glm::vec3, 4>& corners, const FacetStyle& style);
  void add_clipped_quad(const std::array<glm::vec3, 4>& corners, const FacetStyle& style);
  void add_ribbon(std::span<const glm::vec3> points, const Arc& arc, float pixel_ratio);
  bool full() const;
  void close_fan(std::uint32_t corners);

  glm::vec2 size_{1};
  glm::vec2 rows_{0, 1};  ///< Where the band starts and ends.
  float near_ = 1;
  double filled_px_ = 0;
};

}  // namespace orrery::picture
