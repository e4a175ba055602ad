#pragma once

#include <cmath>
#include <cstdint>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

/// A body is divided as a cube is, and each face as a quadtree, so that the poles and the date line are
/// nothing special. A place is its `up`: the unit vector with its latitude and longitude.
namespace orrery::terrain {

inline glm::dvec3 up_at(double latitude_rad, double longitude_rad) {
  return {std::cos(latitude_rad) * std::cos(longitude_rad), std::cos(latitude_rad) * std::sin(longitude_rad),
          std::sin(latitude_rad)};
}

/// Faces 0 to 2 are those of +x, +y and +z, and 3 to 5 their opposites.
struct FacePoint {
  int face = 0;
  glm::dvec2 at{0};  ///< From 0 to 1 on the face, whose plane goes on beyond that.

  static int face_of(const glm::dvec3& up) {
    const glm::dvec3 size = glm::abs(up);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    return up[axis] > 0 ? axis : axis + 3;
  }

  /// `up` must lie on the face's side of the body.
  static FacePoint on(int face, const glm::dvec3& up) {
    const double over = 1 / up[face % 3];
    const auto unwarped = [](double tangent) {
      return 0.5 + std::copysign(std::sqrt(1 + 3 * std::abs(tangent)) - 1, tangent) / 2;
    };
    return {face, {unwarped(up[(face + 1) % 3] * over), unwarped(up[(face + 2) % 3] * std::abs(over))}};
  }

  glm::dvec3 up() const {
    // The warp keeps cells near the corners about as large as those in the middle.
    const auto warped = [](double share) {
      const double from_middle = 2 * share - 1;
      return from_middle * (2 + std::abs(from_middle)) / 3;
    };
    const double sign = face < 3 ? 1 : -1;
    const double u = warped(at.x) * sign;
    const double v = warped(at.y);
    const double unit = 1 / std::sqrt(1 + u * u + v * v);
    const int axis = face % 3;
    return (axis == 0   ? glm::dvec3(sign, u, v)
            : axis == 1 ? glm::dvec3(v, sign, u)
                        : glm::dvec3(u, v, sign)) *
           unit;
  }
};

struct PatchId {
  static constexpr int deepest_level = 24;

  int face = 0;
  int level = 0;
  int x = 0;
  int y = 0;

  static PatchId holding(const FacePoint& point, int level) {
    const auto cell = [&](double share) {
      return std::min(static_cast<int>(std::max(share, 0.0) * (1 << level)), (1 << level) - 1);
    };
    return {point.face, level, cell(point.at.x), cell(point.at.y)};
  }

  PatchId quarter(int index) const { return {face, level + 1, 2 * x + index % 2, 2 * y + index / 2}; }
  /// Shares run from 0 to 1 over the patch.
  FacePoint point(const glm::dvec2& share) const {
    return {face, (glm::dvec2(x, y) + share) * (1.0 / (1 << level))};
  }
  glm::dvec2 share_of(const FacePoint& point) const {
    return point.at * (1.0 * (1 << level)) - glm::dvec2(x, y);
  }
  std::uint64_t packed() const {
    return static_cast<std::uint64_t>(face * 32 + level) << 56 | static_cast<std::uint64_t>(x) << 28 | y;
  }
};

}  // namespace orrery::terrain
