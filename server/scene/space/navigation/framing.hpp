#pragma once

#include "protocol/link.hpp"
#include "server/scene/space/model/sight.hpp"

/// Good places for the camera. Each takes a sight and moves its camera, keeping its time, field and scale.
/// `aspect` is the picture's width over its height.
namespace orrery::scene::space {

/// The sight's target, filling most of the picture: a body from its sunlit side, a star from the Sun's. For a
/// place, the camera stands there.
Sight framed(const assets::Library& library, Sight sight, double aspect);
/// The anchor, whole and north up, from the side that the camera is on.
Sight framed_from_here(const assets::Library& library, Sight sight, double aspect);
/// The orbits of the planets from above.
Sight framed_system(Sight sight, double aspect);
/// Landed on the anchor, facing the horizon.
Sight standing(const assets::Library& library, Sight sight, double latitude_deg, double longitude_deg);
/// Landed straight below the camera.
Sight standing_below(const assets::Library& library, const Sight& sight);

}  // namespace orrery::scene::space
