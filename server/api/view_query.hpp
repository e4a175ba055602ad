#pragma once

#include <string>
#include <string_view>

#include "server/api/exchange.hpp"

namespace orrery::api {

/// The link in `view=`. People part a link's keys with '&' too, so it takes in those of the query that it
/// lacks.
std::string link_in(const Request& request);

/// True for a link of the city scene, whether or not it opens.
bool is_city_link(std::string_view link);
/// For Route::shows_city.
inline bool asks_for_city(const Request& request) { return is_city_link(link_in(request)); }

}  // namespace orrery::api
