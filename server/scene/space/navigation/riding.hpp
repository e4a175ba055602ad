#pragma once

#include "server/scene/space/model/view_state.hpp"

/// How the camera keeps its place while the time, the scale or its anchor changes.
namespace orrery::scene::space {

/// A landed camera turns with the ground. So does one just above it, where the ground would race by, except
/// that it keeps its aim if its target is in the sky. A following camera turns with its anchor's orbit.
void ride_to(const assets::Library& library, ViewState& view, double utc_days, bool following);

/// Close to its anchor the camera keeps the anchor's apparent size, and from 20 au out it stays where it is.
/// Going back to the earlier scale undoes it.
void rescale(const assets::Library& library, ViewState& view, double scale);

/// Ties the camera to another body or star, without moving it.
void reanchor(const assets::Library& library, ViewState& view, const Target& anchor);

/// Rolls the camera until the ecliptic's north is up, if it holds that or the target.
void level_held_ecliptic(ViewState& view);

}  // namespace orrery::scene::space
