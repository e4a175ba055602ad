#include "server/astro/conic.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/stumpff.hpp"
#include "server/astro/units.hpp"

namespace orrery::astro {
namespace {

/// Solves Kepler's equation in its universal form, time = x + e x^3 c3((1 - e) x^2), in units that make the
/// periapsis distance and GM 1. It loses no digits as e passes 1.
double universal_anomaly(double time, double e) {
  const double root = std::sqrt(std::abs(1 - e));
  if (e < 1) time = std::remainder(time, 2 * pi / (root * root * root));
  const double size = std::abs(time);
  // The curve is convex, so Newton's method falls steadily from any start above the answer.
  double x = std::min(size, std::cbrt(pi * pi * size / e));
  if (e != 1) x = std::min(x, (e < 1 ? pi : std::asinh(size * root)) / root);
  for (int round = 0; round < 60; ++round) {
    const Stumpff c((1 - e) * x * x);
    const double step = (x + e * x * x * x * c.c3 - size) / (1 + e * x * x * c.c2);
    x -= step;
    if (std::abs(step) <= 1e-9 * x) break;  // The error after a step is about its square.
  }
  return std::copysign(x, time);
}

StateVector state_in_plane(const Conic& conic, double tdb_days) {
  const double e = conic.eccentricity;
  const double speed_m_s = std::sqrt(conic.gm_m3_s2 / conic.periapsis_m);
  const double x =
      universal_anomaly((tdb_days - conic.periapsis_days) * day_s * speed_m_s / conic.periapsis_m, e);
  const double z = (1 - e) * x * x;
  const Stumpff c(z);
  const double sine = x * (1 - z * c.c3);
  const double width = std::sqrt(1 + e);
  return {conic.periapsis_m * glm::dvec3(1 - x * x * c.c2, width * sine, 0),
          speed_m_s / (1 + e * x * x * c.c2) * glm::dvec3(-sine, width * (1 - z * c.c2), 0)};
}

}  // namespace

StateVector state(const Conic& conic, double tdb_days) {
  const auto [position_m, velocity_m_s] = state_in_plane(conic, tdb_days);
  return {conic.icrf_from_orbit * position_m, conic.icrf_from_orbit * velocity_m_s};
}

double true_anomaly_rad(const Conic& conic, double tdb_days) {
  const glm::dvec3 position_m = state_in_plane(conic, tdb_days).position_m;
  return std::atan2(position_m.y, position_m.x);
}

double true_anomaly_at_distance_rad(const Conic& conic, double distance_m) {
  const double e = conic.eccentricity;
  return std::acos(std::clamp((conic.periapsis_m * (1 + e) / distance_m - 1) / e, -1.0, 1.0));
}

glm::dvec3 position_at_anomaly_m(const Conic& conic, double true_anomaly_rad) {
  const double e = conic.eccentricity;
  const glm::dvec3 direction(std::cos(true_anomaly_rad), std::sin(true_anomaly_rad), 0);
  return conic.icrf_from_orbit * direction * (conic.periapsis_m * (1 + e) / (1 + e * direction.x));
}

}  // namespace orrery::astro
