#include "render/picture/camera.hpp"

namespace orrery::picture {
namespace {

constexpr double half_turn_rad = std::numbers::pi;

/// A point at an angle a from the middle lies k·tan(a / k) from it: k is 1 for a pinhole, and 2 for the
/// stereographic projection.
double tangent_divisor(const Camera& camera) { return 1 + camera.bend; }

double angle_at(const Camera& camera, double slope) {
  if (camera.projection == Projection::fisheye) return std::min(slope, half_turn_rad);
  return tangent_divisor(camera) * std::atan(slope / tangent_divisor(camera));
}

}  // namespace

std::optional<glm::dvec2> Camera::project_curved(const glm::dvec3& eye) const {
  if (projection == Projection::panorama) {
    const double latitude = std::atan2(eye.y, std::sqrt(eye.x * eye.x + eye.z * eye.z));
    return centre + glm::dvec2(std::atan2(eye.x, -eye.z), lift_rad - latitude) * focal;
  }
  const double aside = std::sqrt(eye.x * eye.x + eye.y * eye.y);
  if (aside == 0) return eye.z < 0 ? std::optional(centre) : std::nullopt;
  double slope = std::atan2(aside, -eye.z);
  if (projection == Projection::stereographic) {
    const double divisor = tangent_divisor(*this);
    if (slope >= 0.999 * divisor * half_turn_rad / 2) return std::nullopt;
    slope = divisor * std::tan(slope / divisor);
  }
  return centre + glm::dvec2(eye.x, -eye.y) * (focal * slope / aside);
}

glm::dvec3 Camera::curved_ray(const glm::dvec2& slope) const {
  if (projection == Projection::panorama) {
    const double latitude = std::clamp(slope.y + lift_rad, -half_turn_rad / 2, half_turn_rad / 2);
    return {std::cos(latitude) * std::sin(slope.x), std::sin(latitude),
            -std::cos(latitude) * std::cos(slope.x)};
  }
  const double aside = glm::length(slope);
  if (aside == 0) return {0, 0, -1};
  const double angle = angle_at(*this, aside);
  return {slope * (std::sin(angle) / aside), -std::cos(angle)};
}

bool Camera::within_rim(const glm::dvec2& point, double margin) const {
  if (projection == Projection::panorama)
    return std::abs(centre.y - point.y + lift_rad * focal) <= wrap_px() / 4 + margin;
  return projection != Projection::fisheye || glm::distance(point, centre) <= rim_px() + margin;
}

double Camera::reach_rad() const {
  const double corner = glm::length(centre) / focal;
  if (!curved()) return std::atan(corner);
  if (projection == Projection::panorama) return std::min(corner + std::abs(lift_rad), half_turn_rad);
  return angle_at(*this, projection == Projection::fisheye ? rim_px() / focal : corner);
}

double Camera::stretch(const glm::dvec3& world) const {
  if (projection == Projection::fisheye || projection == Projection::panorama) return 1;
  const double cosine = glm::dot(world, forward()) / glm::length(world);
  return curved() ? 2 / std::max(1 + cosine, 0.02) : std::pow(std::max(cosine, 0.02), -1.5);
}

}  // namespace orrery::picture
