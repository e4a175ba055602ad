#pragma once

#include "server/sky/object.hpp"

namespace orrery::sky {

/// Adds nothing for a star without known planets.
void add_planet_facts(const assets::Library& library, int star, FactSheet& sheet);

/// The names that such stars go by in that field, and their planets' names, which lead to them.
void list_planet_host_names(const assets::Library& library, NameList& list);

}  // namespace orrery::sky
