#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <glm/vec3.hpp>

namespace orrery::picture {

/// A surface of triangles, whose corners go anticlockwise as seen from outside.
struct Mesh {
  using Triangle = std::array<std::uint32_t, 3>;
  /// From one point to another, as the first of its two triangles has it.
  struct Edge {
    std::array<std::uint32_t, 2> points;
    std::array<std::uint32_t, 2> triangles;
  };
  /// A run of triangles that lie close together, in a ball.
  struct Patch {
    glm::vec3 centre;
    float radius;
    std::uint32_t first;
    std::uint32_t end;
  };

  /// Triangles that use a point twice, or repeat another, are left out.
  Mesh(std::vector<glm::vec3> all_points, std::vector<Triangle> all_triangles);

  /// Twice its area, along its normal.
  glm::vec3 face(const Triangle& triangle) const;
  /// How many lengths of `direction` lead from a point to the first triangle in the way.
  std::optional<double> steps_to(const glm::dvec3& from, const glm::dvec3& direction) const;

  std::vector<glm::vec3> points;
  std::vector<Triangle> triangles;
  std::vector<glm::vec3> normals;  ///< Of the points.
  std::vector<Edge> edges;
  std::vector<Patch> patches;
  float reach = 0;  ///< From the origin to the farthest point.
};

/// With four triangles for each, curved as the normals suggest. The points stay, and so do sharp edges.
Mesh subdivided(const Mesh& mesh);
/// With about so many triangles, by merging the points in each cell of a grid (Rossignac and Borrel 1993).
Mesh simplified(const Mesh& mesh, int triangles);

}  // namespace orrery::picture
