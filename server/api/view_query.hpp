#pragma once

#include "server/api/exchange.hpp"

namespace orrery::api {

/// The link in `view=`. People part a link's keys with '&' too, so it takes in those of the query that it
/// lacks.
/// Throws protocol::Error "bad_link".
protocol::Link link_in(const Request& request);

/// The tag in `lang=`, of the query or else of the link; empty without one. Throws protocol::Error
/// "bad_query".
std::string language_in(const Request& request);

/// True for a link of the city scene, whether or not it opens.
inline bool is_city_link(const protocol::Link& link) {
  return link.target == "city" || link.target.starts_with("city/");
}

}  // namespace orrery::api
