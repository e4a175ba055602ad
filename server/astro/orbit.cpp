#include "server/astro/orbit.hpp"

#include <cmath>

#include "server/astro/theory.hpp"
#include "server/astro/units.hpp"

namespace orrery::astro {

double sum_of(const std::vector<PeriodicTerm>& waves, double tdb_days) {
  double sum = 0;
  for (const PeriodicTerm& wave : waves)
    sum += wave.amplitude * std::sin(wave.phase_rad + wave.frequency_rad_day * tdb_days);
  return sum;
}

double eccentric_anomaly_rad(double mean_anomaly_rad, double eccentricity) {
  const double mean = mean_anomaly_rad - 2 * pi * std::round(mean_anomaly_rad / (2 * pi));
  const double size = std::abs(mean);
  // Halley's method. Near a comet's perihelion the equation is close to E^3 / 6 = M.
  double anomaly = eccentricity < 0.8 ? size + eccentricity * std::sin(size)
                                      : std::fmin(std::cbrt(6 * size), std::fmin(size + eccentricity, pi));
  for (int round = 0; round < 50; ++round) {
    const double bend = eccentricity * std::sin(anomaly);
    const double slope = 1 - eccentricity * std::cos(anomaly);
    const double miss = anomaly - bend - size;
    const double step = miss / (slope - miss * bend / (2 * slope));
    anomaly -= step;
    if (std::abs(step) <= 1e-6 * anomaly) break;  // The error after a step is about its cube.
  }
  return std::copysign(anomaly, mean);
}

glm::dvec3 position_m(const Ellipse& ellipse, double tdb_days) {
  const double days = tdb_days - ellipse.epoch_days;
  const double node = ellipse.node_rad + ellipse.node_rate_rad_day * days;
  const double periapsis = ellipse.periapsis_longitude_rad + ellipse.periapsis_rate_rad_day * days;
  const double mean_longitude = ellipse.mean_longitude_rad + ellipse.mean_motion_rad_day * days +
                                sum_of(ellipse.mean_longitude_waves, tdb_days);
  const double e = ellipse.eccentricity;
  const double anomaly = eccentric_anomaly_rad(mean_longitude - periapsis, e);

  const auto turned = [](const glm::dvec3& v, double angle) {
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    return glm::dvec3(v.x * cosine - v.y * sine, v.x * sine + v.y * cosine, v.z);
  };
  const glm::dvec3 from_periapsis(std::cos(anomaly) - e, std::sqrt(1 - e * e) * std::sin(anomaly), 0);
  const glm::dvec3 from_node = turned(ellipse.semi_major_axis_m * from_periapsis, periapsis - node);
  glm::dvec3 position = turned({from_node.x, from_node.y * std::cos(ellipse.inclination_rad),
                                from_node.y * std::sin(ellipse.inclination_rad)},
                               node);

  if (!ellipse.radius_waves.empty()) {
    const double stretch = 1 + sum_of(ellipse.radius_waves, tdb_days) / std::hypot(position.x, position.y);
    position *= glm::dvec3(stretch, stretch, 1);
  }
  if (!ellipse.longitude_waves.empty())
    position = turned(position, sum_of(ellipse.longitude_waves, tdb_days));
  position.z += sum_of(ellipse.height_waves, tdb_days);
  return ellipse.icrf_from_plane * position;
}

glm::dvec3 position_m(const Orbit& orbit, double tdb_days) {
  if (const auto* theory = std::get_if<Theory>(&orbit)) return theory_position_m(*theory, tdb_days);
  if (const auto* ellipse = std::get_if<Ellipse>(&orbit)) return position_m(*ellipse, tdb_days);
  if (const auto* conic = std::get_if<Conic>(&orbit)) return state(*conic, tdb_days).position_m;
  return glm::dvec3(0);
}

StateVector state(const Orbit& orbit, double tdb_days) {
  if (const auto* conic = std::get_if<Conic>(&orbit)) return state(*conic, tdb_days);
  constexpr double half_step_days = 1.0 / 8192;  // 11 s, and exact when added to any date.
  return {position_m(orbit, tdb_days),
          (position_m(orbit, tdb_days + half_step_days) - position_m(orbit, tdb_days - half_step_days)) /
              (2 * half_step_days * day_s)};
}

}  // namespace orrery::astro
