#pragma once

#include <optional>
#include <string_view>

#include "server/assets/landscapes/landscapes.hpp"
#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

/// For ViewState::landscape; nothing for "none". Throws protocol::Error with that code.
std::optional<int> landscape_named(const assets::Library& library, std::string_view name, const char* code);

/// The view's, or null.
const assets::Landscape* landscape_of(const assets::Library& library, const ViewState& view);

}  // namespace orrery::scene::space
