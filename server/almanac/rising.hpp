#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "server/almanac/roots.hpp"
#include "server/almanac/watcher.hpp"

/// The daily round of the sky. The watcher must have a lookout.
namespace orrery::almanac {

/// At most: 1, or 16 for what orbits close to the Earth.
double risings_a_day(const Watcher& watcher, const Target& target, double utc_days);

std::vector<Crossing> risings_and_settings(const Watcher& watcher, const Target& target, double from_days,
                                           double to_days);
/// When its altitude peaks above the horizon.
std::vector<double> highest_times(const Watcher& watcher, const Target& target, double from_days,
                                  double to_days);
/// The first and last moment of a short span at which it is up; none if it never is.
std::optional<std::pair<double, double>> stretch_in_sight(const Watcher& watcher, const Target& target,
                                                          double from_days, double to_days);
/// When the Sun's centre is so far below the level.
std::vector<Crossing> sun_at_depth(const Watcher& watcher, double depth_deg, double from_days,
                                   double to_days);

}  // namespace orrery::almanac
