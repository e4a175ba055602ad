#pragma once

#include "protocol/link.hpp"
#include "server/scene/space/model/view_state.hpp"

/// Good places for the camera. Each takes a view and moves its camera, keeping its time, field and scale.
/// `aspect` is the picture's width over its height.
namespace orrery::scene::space {

/// The view's target, filling most of the picture: a body from its sunlit side, a star from the Sun's. For a
/// place, the camera stands there.
ViewState framed(const assets::Library& library, ViewState view, double aspect);
/// The anchor, whole and north up, from the side that the camera is on.
ViewState framed_from_here(const assets::Library& library, ViewState view, double aspect);
/// The field that shows the target well from where the camera is.
double close_up_fov_rad(const assets::Library& library, const ViewState& view, double aspect);

/// The orbits of the planets from above.
ViewState framed_system(ViewState view, double aspect);
/// Landed on the anchor, facing the horizon.
ViewState standing(const assets::Library& library, ViewState view, double latitude_deg, double longitude_deg);
/// Landed straight below the camera.
ViewState standing_below(const assets::Library& library, const ViewState& view);

/// Just behind the target, which is a satellite, and looking ahead.
ViewState riding_along(const assets::Library& library, ViewState view);

}  // namespace orrery::scene::space
