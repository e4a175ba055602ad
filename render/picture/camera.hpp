#pragma once

#include <cmath>
#include <optional>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>

#include "render/picture/viewport.hpp"

namespace orrery::picture {

/// A pinhole at the origin. The eye looks along -z, with x to the right and y up.
struct Camera {
  glm::dmat3 world_from_eye{1};
  glm::dvec2 centre{640, 360};
  double focal = 869;  ///< CSS pixels for one unit of tangent.

  static Camera with_field(const glm::dmat3& world_from_eye, double vertical_fov_rad,
                           const Viewport& viewport) {
    return {world_from_eye,
            {viewport.width / 2, viewport.height / 2},
            viewport.height / 2 / std::tan(vertical_fov_rad / 2)};
  }

  glm::dvec3 right() const { return world_from_eye[0]; }
  glm::dvec3 up() const { return world_from_eye[1]; }
  glm::dvec3 forward() const { return -world_from_eye[2]; }

  /// CSS pixels from the top left, or nothing for a point that is not ahead.
  std::optional<glm::dvec2> project(const glm::dvec3& world) const {
    const double depth = glm::dot(world, forward());
    if (depth <= 0) return std::nullopt;
    return centre + glm::dvec2(glm::dot(world, right()), -glm::dot(world, up())) * (focal / depth);
  }

  /// The direction through a point of the picture, with a forward part of 1.
  glm::dvec3 ray(const glm::dvec2& point) const {
    const glm::dvec2 slope = (point - centre) / focal;
    return forward() + slope.x * right() - slope.y * up();
  }

  bool sees(const glm::dvec2& point, double margin = 0) const {
    return std::abs(point.x - centre.x) <= centre.x + margin &&
           std::abs(point.y - centre.y) <= centre.y + margin;
  }
};

}  // namespace orrery::picture
