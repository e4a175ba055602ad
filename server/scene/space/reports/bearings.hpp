#pragma once

#include <nlohmann/json_fwd.hpp>

#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

/// What is bright and above the horizon, for lining up a phone's compass: `{name, azimuthDeg, elevationDeg}`,
/// brightest first.
nlohmann::json bearings_of(const assets::Library& library, const ViewState& view);

}  // namespace orrery::scene::space
