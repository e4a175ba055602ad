#pragma once

#include <string>

#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

/// A sentence, for alt text.
std::string describe(const assets::Library& library, const ViewState& view);

}  // namespace orrery::scene::space
