#pragma once

#include "server/scene/space/model/sight.hpp"

/// What a link means by "tonight". Opening a link holds up every room, so these take the longest steps that
/// they safely can.
namespace orrery::scene::space {

/// When the Sun next sinks 12 degrees under the horizon below the camera: the sight's own time if it is that
/// dark already, or if there is no such night within reach.
double tonight_utc_days(const assets::Library& library, Sight sight);

/// The first dark moment within a day at which a landed camera has its target `up_rad` high, or else highest.
/// The sight's own time if the target is not in the sky then.
double target_up_utc_days(const assets::Library& library, Sight sight, double up_rad);

}  // namespace orrery::scene::space
