#pragma once

#include <vector>

#include "server/sky/object.hpp"

namespace orrery::sky {

/// The size and shape of the orbit that something is on at this moment, and its speed. `state` is from the
/// centre of what it goes round.
void add_orbit_facts(const astro::StateVector& state, double gm_m3_s2, std::vector<Fact>& facts);

}  // namespace orrery::sky
