#pragma once

#include <nlohmann/json_fwd.hpp>

#include "server/scene/space/model/link_state.hpp"

namespace orrery::scene::space {

/// The `status` of docs/protocol.md, as far as a link holds it.
nlohmann::json status_of(const assets::Library& library, const LinkState& state, std::string_view language);

}  // namespace orrery::scene::space
