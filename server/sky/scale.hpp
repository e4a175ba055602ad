#pragma once

#include <vector>

#include "server/assets/library.hpp"

namespace orrery::sky {

/// Sizes and distances between the schematic system (0) and the true one (1). Directions never change, so
/// every body stays at its true longitude.
class RealityScale {
 public:
  RealityScale(const assets::Library& library, double scale);

  bool is_true() const { return scale_ >= 1; }
  glm::dvec3 radii_m(int body) const;
  /// Where a point of a body's orbit is shown; both are from its parent.
  glm::dvec3 from_parent_m(int body, const glm::dvec3& true_m) const;
  /// Where a point is shown that goes to the circle of `schematic_m` round the Sun.
  glm::dvec3 on_circle_m(double schematic_m, const glm::dvec3& true_m) const;
  /// The schematic radius of an orbit round the Sun. The planets' are 2, 3 ... 10 au.
  double schematic_distance_m(double true_m) const;

 private:
  double schematic_radius_m(int body) const;

  const assets::Library& library_;
  double scale_;
  std::vector<double> planet_distances_m_;
};

}  // namespace orrery::sky
