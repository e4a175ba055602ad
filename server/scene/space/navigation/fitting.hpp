#pragma once

#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

/// A link's field is vertical, so a narrow screen cuts off the sides of what a wide one showed. This is the
/// field that keeps the target whole, with its rings, moons or figure: the view's own, unless a 16:9 picture
/// holds more of it than one of this `aspect`.
double fitted_fov_rad(const assets::Library& library, const ViewState& view, double aspect);

/// How far to the sides that subject reaches, in half-heights of the picture; 0 for a close-up, or none.
double subject_reach(const assets::Library& library, const ViewState& view);

}  // namespace orrery::scene::space
