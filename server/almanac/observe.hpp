#pragma once

#include <nlohmann/json_fwd.hpp>

#include "server/almanac/watcher.hpp"

namespace orrery::almanac {

/// Throws protocol::Error "bad_query" for the Earth, or for a place on it.
void check_is_in_sky(const Watcher& watcher, const Target& target);

/// Where a target is and how it looks, in numbers and in words. With a lookout: its rising and setting, and
/// its altitude through the night, or the Sun's through the day.
nlohmann::json observe_json(const Watcher& watcher, const Target& target, double utc_days);

}  // namespace orrery::almanac
