#pragma once

#include <nlohmann/json_fwd.hpp>

#include "server/scene/space/model/state.hpp"

namespace orrery::scene::space {

/// The `status` of docs/protocol.md, as far as a link holds it.
nlohmann::json status_of(const assets::Library& library, const State& state);

}  // namespace orrery::scene::space
