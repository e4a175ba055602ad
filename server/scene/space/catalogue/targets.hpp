#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/scene/space/model/sight.hpp"

namespace orrery::scene::space {

/// What a link's target names, whatever its case, accents and spaces: "sun/earth/moon", "saturn",
/// "earth/new-york", "hip:32349", "asterism:ursa-major" or "milkyway". The last name decides, and a body wins
/// a tie with a place. Where no id fits, any name that search matches exactly will do: "pleiades",
/// "moon/sea-of-rains". Quick, and safe on any thread.
std::optional<Target> find_target(const assets::Library& library, std::string_view id);
/// The same, but throws protocol::Error "unknown_target".
Target target_named(const assets::Library& library, std::string_view id);

/// "star", "planet", "dwarf planet", "moon", "asteroid", "comet", "place", "constellation" or
/// "galaxy".
std::string_view kind_of(const assets::Library& library, const Target& target);
/// What tells it from others of its name: "Moon of Saturn", "City, France", "Crater on the Moon".
std::string detail_of(const assets::Library& library, const Target& target);
/// A body's name as a sentence has it: "the Moon", "Mars".
std::string name_in_sentence(const assets::Body& body);
/// The constellation that a star's designation names, if it has one.
const assets::Constellation* constellation_of(const assets::Library& library, int star);

}  // namespace orrery::scene::space
