#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/sky/object.hpp"

namespace orrery::sky {

/// What a link's target names, whatever its case, accents and spaces: "sun/earth/moon", "saturn",
/// "earth/new-york", "hip:32349", "asterism:ursa-major" or "milkyway". The last name decides, and a body wins
/// a tie with a place. Where no id fits, any name that search matches exactly will do: "pleiades",
/// "moon/sea-of-rains". Quick, and safe on any thread.
std::optional<Target> find_target(const assets::Library& library, std::string_view id);
/// The same, but throws protocol::Error "unknown_target".
Target target_named(const assets::Library& library, std::string_view id);

}  // namespace orrery::sky
