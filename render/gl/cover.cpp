#include "render/gl/cover.hpp"

#include <array>
#include <numbers>

namespace orrery::gl {

void Cover::add(std::span<const glm::dvec3> planes, double margin_px) {
  const picture::Camera& camera = stage_.camera();
  const picture::Viewport& viewport = stage_.viewport();
  std::vector<glm::dvec2> corners{
      {0, 0}, {viewport.width, 0}, {viewport.width, viewport.height}, {0, viewport.height}};
  std::vector<glm::dvec2> kept;
  // Sutherland and Hodgman (1974).
  for (const glm::dvec3& plane : planes) {
    const glm::dvec3 normal = plane * first_from_world_;
    const glm::dvec2 slope =
        glm::dvec2(glm::dot(normal, camera.right()), -glm::dot(normal, camera.up())) / camera.focal;
    const double at_centre =
        glm::dot(normal, camera.forward()) + glm::length(slope) * margin_px / viewport.pixel_ratio();
    const auto side = [&](const glm::dvec2& point) {
      return at_centre + glm::dot(slope, point - camera.centre);
    };
    kept.clear();
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const glm::dvec2& from = corners[i];
      const glm::dvec2& to = corners[(i + 1) % corners.size()];
      if (side(from) >= 0) kept.push_back(from);
      if ((side(from) >= 0) != (side(to) >= 0))
        kept.push_back(from + (to - from) * (side(from) / (side(from) - side(to))));
    }
    corners.swap(kept);
  }
  // Ears first, for short inner edges: llvmpipe shades each block that an edge crosses once for either side.
  for (std::size_t ear = 0; corners.size() >= 3; ++ear) {
    ear %= corners.size();
    const std::array triangle{corners[(ear + corners.size() - 1) % corners.size()], corners[ear],
                              corners[(ear + 1) % corners.size()]};
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(ear));
    for (const glm::dvec2& corner : triangle) {
      const glm::dvec3 ray = camera.ray(corner);
      vertices_.push_back({corner, first_from_world_ * ray, second_from_world_ * ray});
    }
  }
}

void Cover::add_cone(double radius) {
  constexpr int sides = 10;
  // One side faces the middle of the picture, so that a horizon seen from near by fits closely.
  const glm::dvec3 ahead = first_from_world_ * stage_.camera().forward();
  const double start = std::atan2(ahead.y, ahead.x);
  std::vector<glm::dvec3> planes;
  for (int side = 0; side < sides; ++side) {
    const double angle = start + side * 2 * std::numbers::pi / sides;
    planes.emplace_back(-std::cos(angle), -std::sin(angle), radius);
  }
  add(planes, 1.5);
}

void set_sphere(const Program& program, const picture::SphereView& view) {
  program.set("centre_distance", view.distance);
  program.set("limb_distance", view.tangent);
  program.set("over_limb_distance", 1 / view.tangent);
  program.set("body_from_axis", glm::mat3(view.body_from_axis));
}

}  // namespace orrery::gl
