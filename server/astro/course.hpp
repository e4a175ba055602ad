#pragma once

#include <functional>
#include <vector>

#include "server/astro/perturbed.hpp"

namespace orrery::astro {

/// States at listed times, from a centre that may itself move.
struct StateTable {
  std::vector<DatedState> rows;                ///< In order of time; none, or two or more.
  std::function<glm::dvec3(double)> centre_m;  ///< From the Sun. Empty for the Sun itself.

  bool covers(double tdb_days) const {
    return !rows.empty() && tdb_days >= rows.front().tdb_days && tdb_days <= rows.back().tdb_days;
  }
  /// From the centre, by Hermite's cubic. Outside the table it is the nearer end's.
  StateVector state(double tdb_days) const;
};

/// Where a small body or a craft goes, from the Sun: by its table where that has the date, and elsewhere by
/// the orbit with the nearest epoch. It has a table or an orbit.
struct Course {
  StateTable table;
  std::vector<PerturbedOrbit> orbits;  ///< In order of epoch.

  bool follows_table(double tdb_days) const { return orbits.empty() || table.covers(tdb_days); }
  const PerturbedOrbit& nearest_orbit(double tdb_days) const;
  StateVector state(double tdb_days) const;
  /// Without the planets' pull, so it never has much to work out.
  glm::dvec3 rough_position_m(double tdb_days) const;
};

}  // namespace orrery::astro
