#pragma once

#include "server/astro/rotation.hpp"
#include "server/astro/units.hpp"

namespace orrery::sky::galaxy {

inline constexpr double radius_m = 18'000 * astro::parsec_m;
inline constexpr double sun_distance_m = 8'180 * astro::parsec_m;

/// How long a particle at the Sun's distance takes to go round. The true 230 million years would show
/// nothing in the 12,000 that the clock spans, so the particles run a million times too fast.
inline constexpr double shown_period_days = 230 * astro::year_days;

/// From the Sun, ICRF.
inline glm::dvec3 centre_m() { return astro::icrf_from_galactic()[0] * sun_distance_m; }

}  // namespace orrery::sky::galaxy
