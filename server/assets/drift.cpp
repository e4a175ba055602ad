#include <algorithm>
#include <cmath>
#include <map>

#include "server/assets/dates.hpp"
#include "server/assets/motion.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {

double MapDrift::east_rad(double tdb_days) const {
  if (observations.empty()) return 0;
  const auto next = std::ranges::upper_bound(observations, tdb_days, {}, &Observation::tdb_days);
  if (next == observations.begin() || next == observations.end()) {
    const Observation& nearest = next == observations.begin() ? observations.front() : observations.back();
    return nearest.east_rad + rate_rad_day * (tdb_days - nearest.tdb_days);
  }
  const Observation& last = next[-1];
  return std::lerp(last.east_rad, next->east_rad,
                   (tdb_days - last.tdb_days) / (next->tdb_days - last.tdb_days));
}

MapDrift read_spot(const Field& spot, const astro::Rotation& rotation) {
  spot.allow({"mapLongitudeDeg", "meridianDeg", "driftDegPerYear", "westLongitudesDeg"});
  const auto* body = std::get_if<astro::IauRotation>(&rotation);
  if (body == nullptr) spot.refuse("needs a rotation in the IAU's form");
  const Field meridian = spot["meridianDeg"];
  meridian.allow({"atJ2000", "perDay"});
  const Field table = spot["westLongitudesDeg"];
  std::map<double, double> west_deg;
  for (const std::string& date : table.keys()) {
    const auto jd = as_julian_date(date);
    if (!jd || *jd < 2e6 || *jd > 3e6) table[date].refuse("is not a date such as 2026-04-18");
    west_deg[*jd - astro::j2000_jd] = table[date].number();
  }
  if (west_deg.empty()) table.refuse("needs at least one date");

  const double drift_deg_day = spot["driftDegPerYear"].number_or(0) / astro::year_days;
  const double gain_rad_day = meridian["perDay"].number() * astro::degree - body->meridian.rate_rad_day;
  const double start_rad = (meridian["atJ2000"].number() - spot["mapLongitudeDeg"].number()) * astro::degree -
                           body->meridian.at_j2000_rad;
  MapDrift drift{.rate_rad_day = gain_rad_day - drift_deg_day * astro::degree,
                 .spot_rad = spot["mapLongitudeDeg"].number() * astro::degree};
  for (auto [last_days, unwound_deg] = std::pair<double, double>(*west_deg.begin());
       const auto& [days, given_deg] : west_deg) {
    // Tables start again at 360. Of the whole turns that may lie between, take those nearest the usual drift.
    unwound_deg += drift_deg_day * (days - last_days);
    unwound_deg += std::remainder(given_deg - unwound_deg, 360);
    last_days = days;
    drift.observations.push_back({days, start_rad + gain_rad_day * days - unwound_deg * astro::degree});
  }
  return drift;
}

}  // namespace orrery::assets
