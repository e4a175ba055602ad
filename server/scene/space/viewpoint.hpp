#pragma once

#include "server/scene/common/viewpoint.hpp"
#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

/// The anchor stands in for what is near, with its rings or with the plane of what goes round it.
Viewpoint viewpoint_of(const assets::Library& library, const ViewState& view,
                       const picture::Viewport& viewport);

}  // namespace orrery::scene::space
