#pragma once

#include "server/astro/orbit.hpp"

namespace orrery::astro {

/// 29 December 1849 to 20 January 2150.
inline constexpr double de440_first_days = -54790;
inline constexpr double de440_last_days = 54806;

/// JPL's DE440, for a time within those. From Mars outwards it is each system's barycentre.
glm::dvec3 de440_position_m(Theory theory, double tdb_days);

}  // namespace orrery::astro
