#pragma once

#include <span>

#include <nlohmann/json_fwd.hpp>

#include "server/almanac/tonight.hpp"
#include "server/almanac/upcoming.hpp"

/// The bodies of the almanac's routes, as docs/almanac.md describes them.
namespace orrery::almanac {

/// {"utc"}, and with a lookout "local".
nlohmann::json time_json(const Watcher& watcher, double utc_days);
nlohmann::json stage_json(const Watcher& watcher, const Stage& stage);
/// The watcher must have a lookout. The zone is named as it is at that time.
nlohmann::json place_json(const Watcher& watcher, double utc_days);

nlohmann::json events_json(const Watcher& watcher, std::span<const Event> events, double utc_days);
nlohmann::json upcoming_json(const Watcher& watcher, const Upcoming& upcoming, double utc_days);
nlohmann::json tonight_json(const Watcher& watcher, const Tonight& tonight);

}  // namespace orrery::almanac
