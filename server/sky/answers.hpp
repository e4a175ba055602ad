#pragma once

#include <span>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "server/sky/object.hpp"
#include "server/sky/search/search.hpp"

/// The bodies of the routes under /api (docs/http.md). All are quick, and safe on any thread. An id or a name
/// that means nothing throws protocol::Error "unknown_target".
namespace orrery::sky {

/// {"results": [{"id", "name", "kind", "detail"}]}
nlohmann::json results_json(const assets::Library& library, std::span<const Target> targets,
                            std::string_view language = {});
/// The same for a query. Coordinates give that spot, with an id such as "sun/earth@48.8584,2.2945", and then
/// the nearest place. For a well-known thing that is not here, "notice" says so.
nlohmann::json search_json(const assets::Library& library, const SearchIndex& index, std::string_view query,
                           std::string_view within, std::size_t limit, std::string_view language = {});

/// {"id", "name", "kind", "detail", "about", "facts": [{"label", "value"}]}, for any target or spot. All are
/// text, and the most telling facts come first.
nlohmann::json facts_json(const assets::Library& library, std::string_view id, const astro::Instant& time,
                          std::string_view language = {});

/// The same for a body, with "parent" (an id, or null), "children" (ids), "radiiKm", "utc", "tdb" (a Julian
/// date), "approximate", "heliocentricKm", "parentRelativeKm" and "pole": {"raDeg", "decDeg"}.
nlohmann::json body_json(const assets::Library& library, std::string_view name, const astro::Instant& time);

/// {"bodies": [{"id", "name", "kind", "detail"}]}: the Sun, then each planet followed by its moons.
nlohmann::json bodies_json(const assets::Library& library);

/// {"languages": [{"tag", "name"}]}: those that the sky has names in, each as it calls itself.
nlohmann::json languages_json(const assets::Library& library);

/// {"counts": [{"label", "value": 88}], "credits": [{"what", "by", "licence"}],
/// "cultures": [{"id", "name", "by", "licence"}]}
nlohmann::json about_json(const assets::Library& library);

}  // namespace orrery::sky
