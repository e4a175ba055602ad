#include "server/astro/refraction.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"

namespace orrery::astro {
namespace {

/// Sæmundsson 1986, as JPL's Horizons has it. The last term makes it nothing at the zenith.
double standard_lift_rad(double true_rad) {
  const double true_deg = true_rad / degree;
  return (1.02 / std::tan((true_deg + 10.3 / (true_deg + 5.11)) * degree) + 0.0019279) * (degree / 60);
}

}  // namespace

double Refraction::seen_altitude_rad(double true_rad) const {
  if (true_rad > pi / 2) return pi - seen_altitude_rad(pi - true_rad);
  // The formula turns back below this, so it goes on at its slope there.
  constexpr double lowest_fitted_rad = -1 * degree;
  constexpr double slope = 0.165;
  if (true_rad >= lowest_fitted_rad) return true_rad + strength * standard_lift_rad(true_rad);
  const double hidden_rad = lowest_fitted_rad - dip_rad;
  const double lift_rad =
      standard_lift_rad(lowest_fitted_rad) + slope * (lowest_fitted_rad - std::max(true_rad, hidden_rad));
  return true_rad + strength * lift_rad * std::min((true_rad + pi / 2) / (hidden_rad + pi / 2), 1.0);
}

double Refraction::true_altitude_rad(double seen_rad) const {
  // At the default strength each round leaves at most a sixth of the error.
  double true_rad = seen_rad;
  for (int round = 0; round < 40; ++round) {
    const double miss_rad = seen_altitude_rad(true_rad) - seen_rad;
    true_rad -= miss_rad;
    if (std::abs(miss_rad) < 1e-14) break;
  }
  return true_rad;
}

}  // namespace orrery::astro
