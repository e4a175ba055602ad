#include "render/picture/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <unordered_map>
#include <utility>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

namespace orrery::picture {
namespace {

constexpr std::uint32_t patch_triangles = 96;

/// Halves the run along its longest side until each part is small.
void split_into_patches(Mesh& mesh, std::uint32_t first, std::uint32_t end) {
  glm::vec3 low(std::numeric_limits<float>::max());
  glm::vec3 high = -low;
  for (std::uint32_t index = first; index < end; ++index) {
    for (const std::uint32_t corner : mesh.triangles[index]) {
      low = glm::min(low, mesh.points[corner]);
      high = glm::max(high, mesh.points[corner]);
    }
  }
  const glm::vec3 size = high - low;
  if (end - first <= patch_triangles) {
    mesh.patches.push_back({(low + high) / 2.0F, 0.501F * glm::length(size), first, end});
    return;
  }
  const int axis = size.x > std::max(size.y, size.z) ? 0 : 1 + int{size.z > size.y};
  const std::uint32_t middle = (first + end) / 2;
  const auto begin = mesh.triangles.begin();
  std::ranges::nth_element(begin + first, begin + middle, begin + end, {},
                           [&](const Mesh::Triangle& one) { return mesh.points[one[0]][axis]; });
  split_into_patches(mesh, first, middle);
  split_into_patches(mesh, middle, end);
}

std::uint64_t edge_key(std::uint32_t a, std::uint32_t b) {
  return std::uint64_t{std::min(a, b)} << 32U | std::max(a, b);
}

std::vector<Mesh::Edge> shared_edges(const std::vector<Mesh::Triangle>& triangles) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> sides;
  sides.reserve(3 * triangles.size());
  for (std::uint32_t side = 0; side < 3 * triangles.size(); ++side)
    sides.emplace_back(edge_key(triangles[side / 3][side % 3], triangles[side / 3][(side + 1) % 3]), side);
  std::ranges::sort(sides);
  std::vector<Mesh::Edge> edges;
  for (std::size_t at = 1; at < sides.size(); ++at) {
    if (sides[at].first != sides[at - 1].first) continue;
    const std::uint32_t side = sides[at - 1].second;
    edges.push_back({{triangles[side / 3][side % 3], triangles[side / 3][(side + 1) % 3]},
                     {side / 3, sides[at].second / 3}});
  }
  return edges;
}

/// Möller and Trumbore (1997), a little generous so that no ray slips between two triangles.
std::optional<double> steps_to_triangle(const std::array<glm::dvec3, 3>& corners, const glm::dvec3& from,
                                        const glm::dvec3& direction) {
  constexpr double slack = 1e-7;
  const glm::dvec3 first = corners[1] - corners[0];
  const glm::dvec3 second = corners[2] - corners[0];
  const glm::dvec3 start = from - corners[0];
  const glm::dvec3 across = glm::cross(direction, second);
  const double volume = glm::dot(first, across);
  if (volume == 0) return std::nullopt;
  const glm::dvec3 along = glm::cross(start, first);
  const double u = glm::dot(start, across) / volume;
  const double v = glm::dot(direction, along) / volume;
  if (u < -slack || v < -slack || u + v > 1 + slack) return std::nullopt;
  return glm::dot(second, along) / volume;
}

}  // namespace

Mesh::Mesh(std::vector<glm::vec3> all_points, std::vector<Triangle> all_triangles)
    : points(std::move(all_points)),
      triangles(std::move(all_triangles)),
      normals(points.size(), glm::vec3(0)) {
  std::erase_if(triangles, [](const Triangle& t) { return t[0] == t[1] || t[1] == t[2] || t[2] == t[0]; });
  for (Triangle& triangle : triangles) std::ranges::rotate(triangle, std::ranges::min_element(triangle));
  std::ranges::sort(triangles);
  triangles.erase(std::unique(triangles.begin(), triangles.end()), triangles.end());
  if (!triangles.empty()) split_into_patches(*this, 0, static_cast<std::uint32_t>(triangles.size()));
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle) {
      normals[corner] += face(triangle);
      reach = std::max(reach, glm::length(points[corner]));
    }
  }
  for (glm::vec3& normal : normals)
    normal = glm::length(normal) > 0 ? glm::normalize(normal) : glm::vec3(0, 0, 1);
  edges = shared_edges(triangles);
}

glm::vec3 Mesh::face(const Triangle& triangle) const {
  return glm::cross(points[triangle[1]] - points[triangle[0]], points[triangle[2]] - points[triangle[0]]);
}

std::optional<double> Mesh::steps_to(const glm::dvec3& from, const glm::dvec3& direction) const {
  const double over_square = 1 / glm::dot(direction, direction);
  const auto misses = [&](const glm::dvec3& centre, double radius) {
    const glm::dvec3 apart =
        from + direction * std::max(glm::dot(centre - from, direction) * over_square, 0.0) - centre;
    return glm::dot(apart, apart) > radius * radius;
  };
  if (misses(glm::dvec3(0), 1.001 * reach)) return std::nullopt;
  std::optional<double> least;
  for (const Patch& patch : patches) {
    if (misses(patch.centre, patch.radius)) continue;
    for (std::uint32_t index = patch.first; index < patch.end; ++index) {
      const auto& [a, b, c] = triangles[index];
      const auto steps = steps_to_triangle({points[a], points[b], points[c]}, from, direction);
      if (steps && *steps > 0 && (!least || *steps < *least)) least = steps;
    }
  }
  return least;
}

Mesh subdivided(const Mesh& mesh) {
  constexpr float sharpest_cosine = 0.72F;
  std::vector<glm::vec3> bends = mesh.normals;
  for (const Mesh::Triangle& triangle : mesh.triangles) {
    const glm::vec3 face = mesh.face(triangle);
    for (const std::uint32_t corner : triangle) {
      if (glm::dot(face, mesh.normals[corner]) < sharpest_cosine * glm::length(face))
        bends[corner] = glm::vec3(0);
    }
  }
  std::vector<glm::vec3> points = mesh.points;
  std::unordered_map<std::uint64_t, std::uint32_t> middles(2 * mesh.triangles.size());
  // The middle of the edge of a curved point-normal triangle (Vlachos and others 2001).
  const auto middle = [&](std::uint32_t a, std::uint32_t b) {
    const auto [entry, is_new] = middles.emplace(edge_key(a, b), points.size());
    const glm::vec3 along = mesh.points[b] - mesh.points[a];
    if (is_new) {
      points.push_back(mesh.points[a] + along / 2.0F +
                       (glm::dot(along, bends[b]) * bends[b] - glm::dot(along, bends[a]) * bends[a]) / 8.0F);
    }
    return entry->second;
  };
  std::vector<Mesh::Triangle> triangles;
  for (const auto& [a, b, c] : mesh.triangles) {
    const auto [ab, bc, ca] = std::array{middle(a, b), middle(b, c), middle(c, a)};
    triangles.insert(triangles.end(), {{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}});
  }
  return {std::move(points), std::move(triangles)};
}

Mesh simplified(const Mesh& mesh, int triangles) {
  double area = 0;
  for (const Mesh::Triangle& triangle : mesh.triangles) area += glm::length(mesh.face(triangle)) / 2;
  // A surface crosses about 1.4 cells for each cell's face of its area, and has two triangles to a point.
  const float cell = std::max(static_cast<float>(std::sqrt(2.8 * area / triangles)), mesh.reach / 500);
  std::unordered_map<int, std::uint32_t> cells;
  std::vector<glm::vec4> sums;
  std::vector<std::uint32_t> merged;
  for (const glm::vec3& point : mesh.points) {
    const glm::ivec3 at(glm::clamp(point / cell + 512.0F, 0.0F, 1023.0F));
    const auto [entry, is_new] = cells.emplace((at.z * 1024 + at.y) * 1024 + at.x, sums.size());
    if (is_new) sums.emplace_back(0);
    sums[entry->second] += glm::vec4(point, 1);
    merged.push_back(entry->second);
  }
  std::vector<glm::vec3> points;
  points.reserve(sums.size());
  for (const glm::vec4& sum : sums) points.push_back(glm::vec3(sum) / sum.w);
  std::vector<Mesh::Triangle> kept = mesh.triangles;
  for (Mesh::Triangle& one : kept) one = {merged[one[0]], merged[one[1]], merged[one[2]]};
  return {std::move(points), std::move(kept)};
}

}  // namespace orrery::picture
