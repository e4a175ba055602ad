#pragma once

#include <array>
#include <optional>

#include "server/terrain/probe.hpp"

/// What the ground hides. Points are from the body's centre, on its axes and at true scale.
namespace orrery::terrain {

/// The metres along a unit `direction` to the ground, if that comes within `most_m`.
std::optional<double> distance_to_ground_m(const Land& land, const glm::dvec3& from_m,
                                           const glm::dvec3& direction, double most_m = 1e300);

/// Where the ground ends and the sky begins, all round one eye. Each bearing is worked out when first asked
/// for.
class Skyline {
 public:
  /// `step_rad` is between its bearings.
  Skyline(const Land& land, const glm::dvec3& eye_m, double step_rad);

  /// The angle from the skyline up to a direction; negative below it.
  double clearance_rad(const glm::dvec3& direction);

 private:
  double altitude_rad(int bearing);

  const Land& land_;
  Probe probe_;
  glm::dvec3 eye_m_;
  glm::dvec3 up_{0};
  glm::dvec3 first_{0};  ///< Level, at bearing 0.
  double above_floor_m_ = 0;
  double step_rad_;
  std::map<int, double> altitudes_rad_;
};

}  // namespace orrery::terrain
