#include "server/terrain/sight.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/terrain/cube.hpp"

namespace orrery::terrain {

std::optional<double> distance_to_ground_m(const Land& land, const glm::dvec3& from_m,
                                           const glm::dvec3& direction, double most_m) {
  const double outer_m =
      std::max({land.radii_m().x, land.radii_m().y, land.radii_m().z}) + land.terrain().highest_m;
  const double nearest_m = -glm::dot(from_m, direction);
  const glm::dvec3 miss_m = from_m + direction * nearest_m;
  const double inside = outer_m * outer_m - glm::dot(miss_m, miss_m);
  if (inside <= 0) return std::nullopt;
  const double last_m = std::min(nearest_m + std::sqrt(inside), most_m);

  Probe probe(land);
  const auto clearance_m = [&](double distance_m) {
    const auto [up, height_m] = land.place_of(from_m + direction * distance_m);
    const double over_m = height_m - land.terrain().highest_m;
    return over_m > 1000 ? over_m : height_m - probe.height_m(up, distance_m / 1000);
  };
  const double first_m = std::max(nearest_m - std::sqrt(inside), 0.0);
  double before_m = first_m;
  for (double distance_m = first_m; distance_m < last_m;) {
    const double clear_m = clearance_m(distance_m);
    if (clear_m > 0) {
      before_m = distance_m;
      distance_m += std::max({0.7 * clear_m, 0.03 * (distance_m - first_m), 0.05});
      continue;
    }
    for (int round = 0; round < 16; ++round) {
      const double middle_m = (before_m + distance_m) / 2;
      (clearance_m(middle_m) > 0 ? before_m : distance_m) = middle_m;
    }
    return distance_m;
  }
  return std::nullopt;
}

Skyline::Skyline(const Land& land, const glm::dvec3& eye_m, double step_rad)
    : land_(land), probe_(land), eye_m_(eye_m), step_rad_(step_rad) {
  const auto [up, height_m] = land.place_of(eye_m);
  up_ = up;
  above_floor_m_ = std::max(height_m - land.terrain().lowest_m, 0.0);
  first_ = glm::normalize(glm::cross(up, std::abs(up.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0)));
}

double Skyline::altitude_rad(int bearing) {
  if (const auto known = altitudes_rad_.find(bearing); known != altitudes_rad_.end()) return known->second;
  const double radius_m = land_.radii_m().x;
  // The steps below would never end on level ground.
  const double relief_m = std::max(land_.terrain().highest_m - land_.terrain().lowest_m, 1.0);
  const glm::dvec3 level =
      first_ * std::cos(bearing * step_rad_) + glm::cross(up_, first_) * std::sin(bearing * step_rad_);
  const double horizon_m = std::sqrt(2 * radius_m * above_floor_m_);
  const double beyond_m = std::sqrt(2 * radius_m * relief_m);
  double steepest = -1e9;
  double distance_m = std::max(horizon_m - 1.3 * beyond_m, 20.0);
  while (distance_m < 1.2 * horizon_m + beyond_m) {
    const glm::dvec3 up = glm::normalize(up_ + level * (distance_m / radius_m));
    const glm::dvec3 ground_m = land_.point_m(up, probe_.height_m(up, distance_m / 30)) - eye_m_;
    steepest = std::max(steepest, glm::dot(ground_m, up_) / glm::dot(ground_m, level));
    distance_m += std::min(0.25 * distance_m, 0.04 * beyond_m);
  }
  return altitudes_rad_[bearing] = std::atan(steepest);
}

double Skyline::clearance_rad(const glm::dvec3& direction) {
  constexpr double highest_rad = 40 * astro::degree;
  const glm::dvec2 level{glm::dot(direction, first_), glm::dot(direction, glm::cross(up_, first_))};
  const double direction_rad = std::atan2(glm::dot(direction, up_), glm::length(level));
  if (direction_rad > highest_rad) return direction_rad;
  const double bearing = std::atan2(level.y, level.x) / step_rad_;
  const auto before = static_cast<int>(std::floor(bearing));
  return direction_rad - glm::mix(altitude_rad(before), altitude_rad(before + 1), bearing - before);
}

}  // namespace orrery::terrain
