#pragma once

#include <vector>

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace orrery::picture {

/// An ellipsoid as the camera sees it, in a form that floats can hold from a metre up to light years away.
///
/// Space is scaled until the body is the unit sphere. The *axis* frame has z from the camera to the centre.
/// The *cone* frame also stretches x and y by `tangent`, so that the limb is where x² + y² = z².
struct SphereView {
  glm::dmat3 cone_from_world{1};
  glm::dmat3 body_from_axis{1};
  glm::dvec3 shape{1};  ///< The radii over the largest.
  double radius_m = 1;  ///< The largest.
  double distance = 2;  ///< From the camera to the centre, in radii.
  double tangent = 1;   ///< From the camera to the limb, in radii.

  /// `centre_m` is from the camera. The axis frame's x leans to `towards`, a direction in the world.
  static SphereView of(const glm::dvec3& centre_m, const glm::dmat3& world_from_body,
                       const glm::dvec3& radii_m, const glm::dvec3& towards);

  /// A direction of the world as a unit vector of the axis frame.
  glm::dvec3 axis_direction(const glm::dvec3& world) const;
  /// The angle from the limb to a direction; negative on the disc.
  double clearance_rad(const glm::dvec3& world) const;
  /// Whether a point is inside the body or behind it.
  bool hides(const glm::dvec3& point_m) const;
  /// Adds the fractions of the way along a segment at which `hides` may change.
  void add_crossings(const glm::dvec3& from_m, const glm::dvec3& to_m, std::vector<double>& fractions) const;
};

}  // namespace orrery::picture
