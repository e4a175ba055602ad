#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "server/scene/space/navigation/state.hpp"

namespace orrery::scene::space {

/// The `status` of docs/protocol.md, as far as a link holds it.
nlohmann::json status_of(const assets::Library& library, const State& state);
/// A sentence, for alt text.
std::string describe(const assets::Library& library, const Sight& sight);

}  // namespace orrery::scene::space
