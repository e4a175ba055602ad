#include "render/picture/sun_view.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace orrery::picture {

SunView::SunView(const Mesh& mesh, const glm::vec3& to_sun, int side)
    : heights(static_cast<std::size_t>(side) * side, -1) {
  const glm::vec3 x = glm::normalize(
      glm::cross(std::abs(to_sun.z) < 0.99F ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0), to_sun));
  sun_from_body = glm::transpose(glm::mat3(x, glm::cross(to_sun, x), to_sun)) / (1.02F * mesh.reach);

  // Texels' centres are at whole numbers.
  const float half = static_cast<float>(side) / 2;
  std::vector<glm::vec3> points;
  points.reserve(mesh.points.size());
  for (const glm::vec3& point : mesh.points)
    points.push_back(sun_from_body * point * glm::vec3(half, half, 1) +
                     glm::vec3(half - 0.5F, half - 0.5F, 0));

  for (const Mesh::Triangle& triangle : mesh.triangles) {
    const glm::vec3& a = points[triangle[0]];
    const glm::vec3 ab = points[triangle[1]] - a;
    const glm::vec3 ac = points[triangle[2]] - a;
    const float area = ab.x * ac.y - ab.y * ac.x;
    if (area <= 0) continue;
    const glm::ivec3 low(glm::ceil(a + glm::min(glm::min(ab, ac), 0.0F)));
    const glm::ivec3 high(a + glm::max(glm::max(ab, ac), 0.0F));
    for (int row = std::max(low.y, 0); row <= std::min(high.y, side - 1); ++row) {
      for (int column = std::max(low.x, 0); column <= std::min(high.x, side - 1); ++column) {
        const glm::vec2 at = glm::vec2(column, row) - glm::vec2(a);
        const float u = at.x * ac.y - at.y * ac.x;
        const float v = ab.x * at.y - ab.y * at.x;
        if (u < 0 || v < 0 || u + v > area) continue;
        float& height = heights[static_cast<std::size_t>(row) * side + column];
        height = std::max(height, a.z + (u * ab.z + v * ac.z) / area);
      }
    }
  }
}

}  // namespace orrery::picture
