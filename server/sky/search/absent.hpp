#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/sky/object.hpp"

namespace orrery::sky {

/// A sentence for a name that people know and Orrery's own data lacks: "JWST", "TRAPPIST-1", "NGC 9999".
std::optional<std::string> why_absent(const assets::Library& library, std::string_view name);

/// For such a query, takes the look-alikes out of its results, and returns the sentence. True namesakes stay.
/// If one of those is the thing itself, added by whoever runs the server, there is no sentence.
std::optional<std::string> admit_absence(const assets::Library& library, std::string_view query,
                                         std::vector<Target>& results);

}  // namespace orrery::sky
