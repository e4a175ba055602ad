#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include "server/assets/body.hpp"
#include "server/astro/refraction.hpp"

namespace orrery::sky {

/// What the air round the camera does to the light of everything beyond it. Vectors are from the camera,
/// and keep their length.
class Lens {
 public:
  /// No air: it changes nothing.
  Lens() = default;
  /// The body must have an atmosphere. `up` is a unit vector. The lens thins with the air, to nothing at
  /// its top.
  Lens(const assets::Body& body, const glm::dvec3& up, double height_m);

  bool bends() const { return refraction_.strength > 0; }
  /// No direction moves further than this.
  double most_rad() const { return most_rad_; }

  glm::dvec3 seen(const glm::dvec3& actual) const { return bends() ? lifted(actual) : actual; }
  glm::dvec3 actual(const glm::dvec3& seen) const;

  /// `seen` as a linear map, which lifts and flattens a disc. It fits best over the part of the disc that is
  /// within `field_rad` of `ahead`. Both directions are actual ones.
  glm::dmat3 seen_from_actual(const glm::dvec3& centre, double radius_rad, const glm::dvec3& ahead,
                              double field_rad) const;

 private:
  glm::dvec3 lifted(const glm::dvec3& actual) const;

  glm::dvec3 up_{0, 0, 1};
  astro::Refraction refraction_{.strength = 0};
  double most_rad_ = 0;
};

}  // namespace orrery::sky
