#pragma once

#include <vector>

#include "server/sky/object.hpp"

namespace orrery::sky {

/// How fine a body's real data is. Nothing for one with no terrain.
void add_fineness_facts(const assets::Library& library, int body, std::vector<Fact>& facts);

}  // namespace orrery::sky
