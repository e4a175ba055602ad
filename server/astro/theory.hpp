#pragma once

#include "server/astro/orbit.hpp"

namespace orrery::astro {

inline constexpr double earth_moon_mass_ratio = 81.3005682;

/// DE440 in its years, joined without a step to the analytic theories outside them.
glm::dvec3 theory_position_m(Theory theory, double tdb_days);

}  // namespace orrery::astro
