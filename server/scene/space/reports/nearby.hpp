#pragma once

#include <string_view>

#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

/// The target, if the camera is at that place, or else the nearest place within `reach_deg`.
const assets::Place* place_near(const assets::Library& library, const ViewState& view, double reach_deg);
/// That of the nearest town, for a camera on the Earth's ground. Otherwise empty.
std::string_view time_zone_of(const assets::Library& library, const ViewState& view);

}  // namespace orrery::scene::space
