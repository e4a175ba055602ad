#include "render/gl/cover.hpp"

#include <array>
#include <bit>
#include <numbers>

namespace orrery::gl {

namespace {

/// Keeps the part of a convex polygon where `side` is not negative (Sutherland and Hodgman 1974).
template <typename Corner>
void clip_polygon(std::vector<Corner>& corners, std::vector<Corner>& spare, const auto& side,
                  const auto& between) {
  spare.clear();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Corner& from = corners[i];
    const Corner& to = corners[(i + 1) % corners.size()];
    if (side(from) >= 0) spare.push_back(from);
    if ((side(from) >= 0) != (side(to) >= 0))
      spare.push_back(between(from, to, side(from) / (side(from) - side(to))));
  }
  corners.swap(spare);
}

}  // namespace

void Cover::add(std::span<const glm::dvec3> planes, double margin_px) {
  stage_.camera().curved() ? add_curved(planes, margin_px) : add_straight(planes, margin_px);
}

void Cover::lay_grid() {
  const picture::Camera& camera = stage_.camera();
  const double ratio = stage_.viewport().pixel_ratio();
  // Across a cell of c pixels, a ray strays by about c² / 8f of them.
  const double strayed_px = stage_.still() ? 0.12 : 0.5;
  const double cell =
      std::clamp(std::round(std::sqrt(strayed_px * camera.focal * ratio / 2)) * 4, 8.0, 64.0) / ratio;
  const glm::dvec2 size = 2.0 * camera.centre;
  const glm::ivec2 knots = glm::ivec2(glm::ceil(size / cell)) + 1;
  grid_columns_ = knots.x;
  for (int row = 0; row < knots.y; ++row) {
    for (int column = 0; column < knots.x; ++column) {
      const glm::dvec2 at = glm::min(glm::dvec2(column, row) * cell, size);
      grid_.push_back({at, camera.ray(at)});
    }
  }
}

void Cover::add_curved(std::span<const glm::dvec3> planes, double margin_px) {
  if (grid_.empty()) lay_grid();
  const picture::Camera& camera = stage_.camera();
  const double margin = margin_px / (camera.focal * stage_.viewport().pixel_ratio());
  std::vector<glm::dvec3> normals;
  // For each knot, a bit for each plane that leaves it out.
  std::vector<unsigned> outside(grid_.size());
  for (const glm::dvec3& plane : planes) {
    const glm::dvec3 normal = glm::normalize(plane * first_from_world_);
    for (std::size_t knot = 0; knot < grid_.size(); ++knot)
      outside[knot] |= static_cast<unsigned>(glm::dot(normal, grid_[knot].ray) + margin < 0)
                       << normals.size();
    normals.push_back(normal);
  }

  const auto between = [](const Knot& from, const Knot& to, double share) {
    return Knot{glm::mix(from.at, to.at, share), glm::mix(from.ray, to.ray, share)};
  };
  std::vector<Knot> corners;
  std::vector<Knot> spare;
  const auto add_triangle = [&](std::size_t a, std::size_t b, std::size_t c) {
    if ((outside[a] & outside[b] & outside[c]) != 0) return;
    if (!camera.sees(grid_[b].at, 1.5 * glm::distance(grid_[b].at, grid_[c].at))) return;
    corners = {grid_[a], grid_[b], grid_[c]};
    for (unsigned cutting = outside[a] | outside[b] | outside[c]; cutting != 0; cutting &= cutting - 1) {
      const glm::dvec3& normal = normals[std::countr_zero(cutting)];
      clip_polygon(
          corners, spare, [&](const Knot& knot) { return glm::dot(normal, knot.ray) + margin; }, between);
    }
    for (std::size_t last = 2; last < corners.size(); ++last) {
      for (const Knot& knot : {corners[0], corners[last - 1], corners[last]}) add_vertex(knot.at, knot.ray);
    }
  };
  const auto columns = static_cast<std::size_t>(grid_columns_);
  for (std::size_t first = 0; first + columns < grid_.size(); ++first) {
    if ((first + 1) % columns == 0) continue;
    add_triangle(first, first + 1, first + columns);
    add_triangle(first + columns + 1, first + columns, first + 1);
  }
}

void Cover::add_straight(std::span<const glm::dvec3> planes, double margin_px) {
  const picture::Camera& camera = stage_.camera();
  const picture::Viewport& viewport = stage_.viewport();
  std::vector<glm::dvec2> corners{
      {0, 0}, {viewport.width, 0}, {viewport.width, viewport.height}, {0, viewport.height}};
  std::vector<glm::dvec2> spare;
  for (const glm::dvec3& plane : planes) {
    const glm::dvec3 normal = plane * first_from_world_;
    const glm::dvec2 slope =
        glm::dvec2(glm::dot(normal, camera.right()), -glm::dot(normal, camera.up())) / camera.focal;
    const double at_centre =
        glm::dot(normal, camera.forward()) + glm::length(slope) * margin_px / viewport.pixel_ratio();
    const auto side = [&](const glm::dvec2& point) {
      return at_centre + glm::dot(slope, point - camera.centre);
    };
    clip_polygon(corners, spare, side, [](const glm::dvec2& from, const glm::dvec2& to, double share) {
      return from + (to - from) * share;
    });
  }
  // Ears first, for short inner edges: llvmpipe shades each block that an edge crosses once for either side.
  for (std::size_t ear = 0; corners.size() >= 3; ++ear) {
    ear %= corners.size();
    const std::array triangle{corners[(ear + corners.size() - 1) % corners.size()], corners[ear],
                              corners[(ear + 1) % corners.size()]};
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(ear));
    for (const glm::dvec2& corner : triangle) add_vertex(corner, camera.ray(corner));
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
