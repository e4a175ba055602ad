#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>

#include "render/picture/viewport.hpp"

namespace orrery::picture {

enum class Projection : unsigned char { perspective, stereographic, fisheye, panorama };

/// An eye at the origin: a pinhole, unless it has another projection. It looks along -z, with x to the right
/// and y up.
struct Camera {
  glm::dmat3 world_from_eye{1};
  glm::dvec2 centre{640, 360};
  double focal = 869;  ///< CSS pixels for one unit of tangent, or for a radian in the middle.
  Projection projection = Projection::perspective;
  double bend = 1;      ///< Under 1, a stereographic picture is part of the way to a perspective one.
  double lift_rad = 0;  ///< The latitude of a panorama's middle.

  static Camera with_field(const glm::dmat3& world_from_eye, double vertical_fov_rad,
                           const Viewport& viewport) {
    return {world_from_eye,
            {viewport.width / 2, viewport.height / 2},
            viewport.height / 2 / std::tan(vertical_fov_rad / 2)};
  }

  glm::dvec3 right() const { return world_from_eye[0]; }
  glm::dvec3 up() const { return world_from_eye[1]; }
  glm::dvec3 forward() const { return -world_from_eye[2]; }

  bool curved() const { return projection != Projection::perspective; }

  /// CSS pixels from the top left, or nothing for a point that the projection does not reach.
  std::optional<glm::dvec2> project(const glm::dvec3& world) const {
    if (curved()) return project_curved(world * world_from_eye);
    const double depth = glm::dot(world, forward());
    if (depth <= 0) return std::nullopt;
    return centre + glm::dvec2(glm::dot(world, right()), -glm::dot(world, up())) * (focal / depth);
  }

  /// The direction through a point of the picture. A pinhole's has a forward part of 1, and any other a
  /// length of 1.
  glm::dvec3 ray(const glm::dvec2& point) const {
    const glm::dvec2 slope = (point - centre) / focal;
    if (curved()) return world_from_eye * curved_ray({slope.x, -slope.y});
    return forward() + slope.x * right() - slope.y * up();
  }

  bool sees(const glm::dvec2& point, double margin = 0) const {
    return std::abs(point.x - centre.x) <= centre.x + margin &&
           std::abs(point.y - centre.y) <= centre.y + margin && (!curved() || within_rim(point, margin));
  }

  /// No direction in the picture is further than this from `forward()`.
  double reach_rad() const;
  /// The radius of a fisheye's disc, which fills the picture's shorter side.
  double rim_px() const { return std::min(centre.x, centre.y); }
  /// After so many pixels to the right a panorama repeats.
  double wrap_px() const { return 2 * std::numbers::pi * focal; }
  /// How many times as large as in the middle a small thing is drawn in a direction.
  double stretch(const glm::dvec3& world) const;

 private:
  std::optional<glm::dvec2> project_curved(const glm::dvec3& eye) const;
  glm::dvec3 curved_ray(const glm::dvec2& slope) const;
  bool within_rim(const glm::dvec2& point, double margin) const;
};

}  // namespace orrery::picture
