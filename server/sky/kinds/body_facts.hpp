#pragma once

#include "server/sky/object.hpp"

namespace orrery::sky {

FactSheet body_facts(const assets::Library& library, int index, const astro::Instant& time);

/// True outside the years of the body's theory, or of the theory of one that it orbits.
bool is_approximate(const assets::Library& library, int body, const astro::Instant& time);

}  // namespace orrery::sky
