#include "server/astro/course.hpp"

#include <algorithm>

#include "server/astro/units.hpp"

namespace orrery::astro {

StateVector StateTable::state(double tdb_days) const {
  const auto next =
      std::ranges::upper_bound(rows.begin() + 1, rows.end() - 1, tdb_days, {}, &DatedState::tdb_days);
  const auto& [from_m, from_m_s] = next[-1].state;
  const auto& [to_m, to_m_s] = next->state;
  const double span_s = (next->tdb_days - next[-1].tdb_days) * day_s;
  const double share = std::clamp((tdb_days - next[-1].tdb_days) * day_s / span_s, 0.0, 1.0);
  const glm::dvec3 mean_m_s = (to_m - from_m) / span_s;
  const glm::dvec3 square_m_s = 3.0 * mean_m_s - 2.0 * from_m_s - to_m_s;
  const glm::dvec3 cube_m_s = from_m_s + to_m_s - 2.0 * mean_m_s;
  return {from_m + span_s * share * (from_m_s + share * (square_m_s + share * cube_m_s)),
          from_m_s + share * (2.0 * square_m_s + 3 * share * cube_m_s)};
}

const PerturbedOrbit& Course::nearest_orbit(double tdb_days) const {
  const auto next = std::ranges::upper_bound(orbits, tdb_days, {}, &PerturbedOrbit::epoch_days);
  if (next == orbits.begin()) return *next;
  return next == orbits.end() || tdb_days - next[-1].epoch_days() < next->epoch_days() - tdb_days ? next[-1]
                                                                                                  : *next;
}

StateVector Course::state(double tdb_days) const {
  if (follows_table(tdb_days)) {
    const StateVector own = table.state(tdb_days);
    if (!table.centre_m) return own;
    constexpr double step_days = 1.0 / 8192;
    const glm::dvec3 centre_m = table.centre_m(tdb_days);
    return {centre_m + own.position_m,
            (table.centre_m(tdb_days + step_days) - centre_m) / (step_days * day_s) + own.velocity_m_s};
  }
  const auto next = std::ranges::upper_bound(orbits, tdb_days, {}, &PerturbedOrbit::epoch_days);
  if (next != orbits.begin() && next != orbits.end()) {
    // One hands over to the next in the middle tenth of the time between them.
    const double share =
        10 * (tdb_days - next[-1].epoch_days()) / (next->epoch_days() - next[-1].epoch_days()) - 4.5;
    if (share > 0 && share < 1) return blended(next[-1].state(tdb_days), next->state(tdb_days), share);
  }
  return nearest_orbit(tdb_days).state(tdb_days);
}

glm::dvec3 Course::rough_position_m(double tdb_days) const {
  return (follows_table(tdb_days) ? state(tdb_days)
                                  : astro::state(nearest_orbit(tdb_days).osculating(), tdb_days))
      .position_m;
}

}  // namespace orrery::astro
