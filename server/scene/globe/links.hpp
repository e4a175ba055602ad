#pragma once

#include <string>

#include "server/scene/globe/state.hpp"

/// `globe/earth@LAT,LNG;t=...;sun=LAT,LNG;roll=...;zoom=...;spin=...`, as docs/globe.md describes.
namespace orrery::scene::globe {

/// Throws protocol::Error.
State read_state(const protocol::Link& link, const Atlas& atlas, double unix_s);
std::string write_state(const State& state, LinkTime time);

/// Whether the link leaves the time to whoever opens it.
bool is_timeless(const protocol::Link& link);

}  // namespace orrery::scene::globe
