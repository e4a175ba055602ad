#include "render/picture/mapped_globe.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace orrery::picture {

GlobeShape::Seen GlobeShape::project(double latitude_rad, double east_rad) const {
  // Lengths along the parallels and the middle meridian move from the sphere's to the map's, and are laid
  // on a sphere that swells until it is flat.
  glm::dvec2 lengths{east_rad * std::cos(latitude_rad), latitude_rad};
  if (flatness > 0)
    lengths = glm::mix(lengths, to_mollweide({latitude_rad, east_rad}) * mollweide_axes, flatness);
  const double curvature = std::max(1 - flatness, 1e-7);
  const double north = lengths.y * curvature;
  const glm::dvec3 normal = GlobePoint{north, lengths.x * curvature / std::cos(north)}.direction();

  const double tilt = middle.latitude_rad * curvature;
  const double roll = roll_rad * curvature;
  const double depth = (normal.x - 1) / curvature + curvature;
  const glm::dvec2 upright{normal.y / curvature,
                           normal.z / curvature * std::cos(tilt) - depth * std::sin(tilt)};
  const glm::dvec2 rolled{upright.x * std::cos(roll) - upright.y * std::sin(roll),
                          -upright.x * std::sin(roll) - upright.y * std::cos(roll)};
  return {centre + rolled * radius, normal.x * std::cos(tilt) + normal.z * std::sin(tilt)};
}

GlobeShape::Seen GlobeShape::project(const GlobePoint& point) const {
  return project(point.latitude_rad,
                 std::remainder(point.longitude_rad - middle.longitude_rad, 2 * std::numbers::pi));
}

glm::dmat3 GlobeShape::body_from_eye() const {
  const glm::dvec3 out = middle.direction();
  const glm::dvec3 east{-std::sin(middle.longitude_rad), std::cos(middle.longitude_rad), 0};
  const glm::dvec3 right = east * std::cos(roll_rad) - glm::cross(out, east) * std::sin(roll_rad);
  return {right, glm::cross(out, right), out};
}

}  // namespace orrery::picture
