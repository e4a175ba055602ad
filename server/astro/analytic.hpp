#pragma once

#include "server/astro/orbit.hpp"

namespace orrery::astro {

/// VSOP87 for the planets, ELP 2000-82 for the Moon, and mean elements for Pluto, at any date. The answer
/// depends on the arguments alone. A thread waits for others only at a date that is new to it.
glm::dvec3 analytic_position_m(Theory theory, double tdb_days);

}  // namespace orrery::astro
