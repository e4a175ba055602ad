#pragma once

#include <optional>
#include <string>

#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

/// The answer to a tap on the Earth while an eclipse's path is drawn on it.
std::optional<std::string> eclipse_spot_at(const assets::Library& library, const ViewState& view,
                                           const picture::Viewport& viewport, const protocol::Point& at);

}  // namespace orrery::scene::space
