#pragma once

#include <cmath>

#include <glm/common.hpp>

namespace orrery::scene {

inline constexpr double turn_duration_s = 0.6;
inline constexpr double flight_duration_s = 1.8;

/// Goes gently from 0 to 1 while `progress` goes from `start` to `end`.
inline double eased(double progress, double start = 0, double end = 1) {
  return glm::smoothstep(start, end, progress);
}

/// Equal steps are equal ratios: for distances and fields of view.
inline double mix_ratio(double from, double to, double share) { return from * std::pow(to / from, share); }

}  // namespace orrery::scene
