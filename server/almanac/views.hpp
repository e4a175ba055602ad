#pragma once

#include <optional>
#include <string>

#include "server/almanac/watcher.hpp"

/// Links that show a thing well. Each stops the clock at its time.
namespace orrery::almanac {

/// The field that suits a thing by itself: a telescope's for a planet, and the eye's for a figure.
double fitting_fov_deg(const Moment& moment, const Target& target);

/// From the lookout.
std::string ground_link(const Watcher& watcher, const Target& target, double utc_days, double fov_deg);
/// From the lookout if the target is in its sky then, and else from just above the Earth.
std::string view_link(const Watcher& watcher, const Target& target, double utc_days, double fov_deg);
/// The landscape and the sky over it, towards a bearing.
std::string horizon_link(const Watcher& watcher, const Target& target, double utc_days,
                         const Bearing& towards);
/// A wide view towards the equator. Without a time it is live.
std::string sky_link(const Watcher& watcher, std::optional<double> utc_days);
/// The whole sky, black on white.
std::string chart_link(const Watcher& watcher, double utc_days);

/// Up, and in a sky that is dark enough for it. False without a lookout.
bool is_in_sight(const Watcher& watcher, const Moment& moment, const Target& target);
/// When it is best placed for the lookout, within half a day either way; none if it is never in sight.
std::optional<double> best_utc_days(const Watcher& watcher, const Target& target, double utc_days);

}  // namespace orrery::almanac
