#include "server/astro/theory.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "server/astro/analytic.hpp"
#include "server/astro/de440.hpp"
#include "server/astro/units.hpp"

namespace orrery::astro {
namespace {

/// The two differ at the edge of DE440. That gap fades within a small part of one orbit.
double fade_days_of(Theory theory) {
  if (theory == Theory::moon) return 5;
  if (theory == Theory::pluto) return 40 * year_days;
  return theory < Theory::jupiter ? 20 : 1000;
}

}  // namespace

glm::dvec3 theory_position_m(Theory theory, double tdb_days) {
  const double edge_days = std::clamp(tdb_days, de440_first_days, de440_last_days);
  if (edge_days == tdb_days) return de440_position_m(theory, tdb_days);
  const double fade_days = fade_days_of(theory);
  const double beyond_days = std::abs(tdb_days - edge_days);
  const glm::dvec3 analytic_m = analytic_position_m(theory, tdb_days);
  if (!(beyond_days < fade_days)) return analytic_m;
  const auto gap_m = [&](double days) {
    return de440_position_m(theory, days) - analytic_position_m(theory, days);
  };
  // Carried on at its own rate, so that the velocity takes no step either.
  constexpr double inside_days = 1.0 / 64;
  const glm::dvec3 at_edge_m = gap_m(edge_days);
  const glm::dvec3 growth_m_day =
      (at_edge_m - gap_m(edge_days - std::copysign(inside_days, edge_days))) / inside_days;
  return analytic_m +
         (at_edge_m + growth_m_day * beyond_days) * glm::smoothstep(0.0, fade_days, fade_days - beyond_days);
}

}  // namespace orrery::astro
