#pragma once

#include <vector>

#include "render/gl/render_context.hpp"

namespace orrery::gl {

/// The triangles over which a ray-cast pass runs (shaders/rays.glsl). They are cut to fit in doubles, and
/// are few and large, because without a GPU every edge shades a row of blocks twice. A curved
/// projection takes a grid of them, so fine that rays are as good as linear across each.
class Cover {
 public:
  /// Each vertex carries its ray twice, once through each matrix.
  Cover(RenderContext& context, const glm::dmat3& first_from_world,
        const glm::dmat3& second_from_world = glm::dmat3(1))
      : stage_(context), first_from_world_(first_from_world), second_from_world_(second_from_world) {}

  /// Adds the part of the picture whose first ray r has dot(plane, r) >= 0 for every plane, widened by so
  /// many real pixels.
  void add(std::span<const glm::dvec3> planes, double margin_px = 0);
  /// Adds the part whose first ray has z > 0 and x² + y² <= (radius · z)², and a little more.
  void add_cone(double radius);

  bool empty() const { return vertices_.empty(); }
  void draw() const { stage_.draw<Vertex>(GL_TRIANGLES, vertices_, {2, 3, 3}); }

 private:
  struct Vertex {
    glm::vec2 at;
    glm::vec3 first;
    glm::vec3 second;
  };

  struct Knot {
    glm::dvec2 at;
    glm::dvec3 ray;
  };

  void add_straight(std::span<const glm::dvec3> planes, double margin_px);
  void add_curved(std::span<const glm::dvec3> planes, double margin_px);
  void lay_grid();
  void add_vertex(const glm::dvec2& at, const glm::dvec3& ray) {
    vertices_.push_back({at, first_from_world_ * ray, second_from_world_ * ray});
  }

  RenderContext& stage_;
  glm::dmat3 first_from_world_;
  glm::dmat3 second_from_world_;
  std::vector<Vertex> vertices_;
  std::vector<Knot> grid_;  ///< Row by row.
  int grid_columns_ = 0;
};

/// Takes a ray of the world to the cone frame, at about unit length.
inline glm::dmat3 cone_rays(const picture::SphereView& view) { return view.cone_from_world * view.radius_m; }

/// Sets the uniforms of shaders/sphere.glsl.
void set_sphere(const Program& program, const picture::SphereView& view);

}  // namespace orrery::gl
