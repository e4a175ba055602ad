#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "server/scene/space/navigation/state.hpp"

namespace orrery::scene::space {

/// The `status` of docs/protocol.md, as far as a link holds it.
nlohmann::json status_of(const assets::Library& library, const State& state);
/// A name that several places share comes with its country.
std::string full_name_of(const assets::Library& library, const Target& target);
/// That of the nearest town, for a camera on the Earth's ground. Otherwise empty.
std::string_view time_zone_of(const assets::Library& library, const Sight& sight);
/// A sentence, for alt text.
std::string describe(const assets::Library& library, const Sight& sight);

}  // namespace orrery::scene::space
