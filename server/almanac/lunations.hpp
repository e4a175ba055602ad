#pragma once

#include <vector>

#include "server/almanac/watcher.hpp"

namespace orrery::almanac {

enum class Phase : unsigned char { new_moon, first_quarter, full_moon, last_quarter };

/// When the Moon has that phase, in order, with any that lie within a day outside the span.
std::vector<double> phase_times(const Watcher& watcher, Phase phase, double from_days, double to_days);
/// The same, for those that fall near enough to a node for an eclipse.
std::vector<double> nodal_phase_times(const Watcher& watcher, Phase phase, double from_days, double to_days);

}  // namespace orrery::almanac
