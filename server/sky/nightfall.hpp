#pragma once

#include "server/sky/object.hpp"
#include "server/sky/observer.hpp"

/// What a link means by "tonight". Opening a link holds up every room, so these take the longest steps that
/// they safely can.
namespace orrery::sky {

/// When the Sun next sinks 12 degrees under the horizon below the observer: the observer's own time if it is
/// that dark already, or if there is no such night within reach.
double tonight_utc_days(const assets::Library& library, Observer observer);

/// The first dark moment within a day at which an observer on the ground has the target `up_rad` high, or
/// else highest. The observer's own time if the target is not in the sky then.
double target_up_utc_days(const assets::Library& library, Observer observer, const Target& target,
                          double up_rad);

}  // namespace orrery::sky
