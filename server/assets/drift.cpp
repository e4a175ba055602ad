#include <algorithm>
#include <cmath>

#include "server/assets/body.hpp"

namespace orrery::assets {

double Drift::east_rad(double tdb_days) const {
  if (sightings.empty()) return 0;
  const auto next = std::ranges::upper_bound(sightings, tdb_days, {}, &Sighting::tdb_days);
  if (next == sightings.begin() || next == sightings.end()) {
    const Sighting& nearest = next == sightings.begin() ? sightings.front() : sightings.back();
    return nearest.east_rad + rate_rad_day * (tdb_days - nearest.tdb_days);
  }
  const Sighting& last = next[-1];
  return std::lerp(last.east_rad, next->east_rad,
                   (tdb_days - last.tdb_days) / (next->tdb_days - last.tdb_days));
}

}  // namespace orrery::assets
