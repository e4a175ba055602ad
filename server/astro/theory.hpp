#pragma once

#include "server/astro/orbit.hpp"

namespace orrery::astro {

/// The only door to libnova, which is slow and not thread-safe. The answer depends on the arguments alone.
glm::dvec3 theory_position_m(Theory theory, double tdb_days);

}  // namespace orrery::astro
