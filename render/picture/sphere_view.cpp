#include "render/picture/sphere_view.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace orrery::picture {
namespace {

glm::dmat3 scaling(const glm::dvec3& by) { return {{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}; }

/// The roots of a·s² + 2b·s + c between 0 and 1, in the form that does not cancel.
void add_roots(double a, double b, double c, std::vector<double>& roots) {
  const double discriminant = b * b - a * c;
  if (discriminant <= 0) return;
  const double q = -(b + std::copysign(std::sqrt(discriminant), b));
  for (const double root : {q / a, c / q}) {
    if (root > 0 && root < 1) roots.push_back(root);
  }
}

}  // namespace

SphereView SphereView::of(const glm::dvec3& centre_m, const glm::dmat3& world_from_body,
                          const glm::dvec3& radii_m, const glm::dvec3& towards) {
  constexpr double lowest_m = 0.05;
  const double radius_m = std::max({radii_m.x, radii_m.y, radii_m.z});
  const glm::dmat3 unit_from_world = scaling(1.0 / radii_m) * glm::transpose(world_from_body);
  const glm::dvec3 centre = unit_from_world * centre_m;
  const double distance = std::max(glm::length(centre), 1 + lowest_m / radius_m);
  const double tangent = std::sqrt((distance - 1) * (distance + 1));

  const glm::dvec3 z = glm::length(centre) > 0 ? glm::normalize(centre) : glm::dvec3(0, 0, 1);
  glm::dvec3 y = glm::cross(z, unit_from_world * towards * radius_m);
  if (glm::length(y) <= 1e-9 * glm::length(towards)) {
    y = glm::cross(z, std::abs(z.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0));
  }
  y = glm::normalize(y);
  const glm::dmat3 body_from_axis{glm::cross(y, z), y, z};
  return {
      .cone_from_world = scaling({tangent, tangent, 1}) * glm::transpose(body_from_axis) * unit_from_world,
      .body_from_axis = body_from_axis,
      .shape = radii_m / radius_m,
      .radius_m = radius_m,
      .distance = distance,
      .tangent = tangent};
}

glm::dvec3 SphereView::axis_direction(const glm::dvec3& world) const {
  return glm::normalize(cone_from_world * world / glm::dvec3(tangent, tangent, 1));
}

double SphereView::clearance_rad(const glm::dvec3& world) const {
  const glm::dvec3 axis = axis_direction(world);
  return std::atan2(std::sqrt(axis.x * axis.x + axis.y * axis.y), axis.z) - std::atan2(1, tangent);
}

bool SphereView::hides(const glm::dvec3& point_m) const {
  const glm::dvec3 cone = cone_from_world * point_m;
  const double discriminant = cone.z * cone.z - cone.x * cone.x - cone.y * cone.y;
  return cone.z > 0 && discriminant > 0 && tangent * tangent < distance * cone.z + std::sqrt(discriminant);
}

void SphereView::add_crossings(const glm::dvec3& from_m, const glm::dvec3& to_m,
                               std::vector<double>& fractions) const {
  const glm::dvec3 start = cone_from_world * from_m;
  const glm::dvec3 step = cone_from_world * (to_m - from_m);
  const glm::dvec3 signs{1, 1, -1};
  add_roots(glm::dot(step * signs, step), glm::dot(start * signs, step), glm::dot(start * signs, start),
            fractions);

  const glm::dvec3 stretch{tangent, tangent, 1};
  const glm::dvec3 from_centre = start / stretch - glm::dvec3(0, 0, distance);
  const glm::dvec3 along = step / stretch;
  add_roots(glm::dot(along, along), glm::dot(from_centre, along), glm::dot(from_centre, from_centre) - 1,
            fractions);
}

}  // namespace orrery::picture
