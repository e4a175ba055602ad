#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace orrery::astro {

struct StateVector {
  glm::dvec3 position_m{0};
  glm::dvec3 velocity_m_s{0};
};

/// A hyperbola, a parabola or a very long ellipse. Times are TDB days from J2000, and vectors are on ICRF
/// axes, from the parent's centre.
struct Conic {
  glm::dmat3 icrf_from_orbit{1};  ///< x is towards the periapsis, and z is the orbit's pole.
  double periapsis_days = 0;
  double periapsis_m = 1;
  double eccentricity = 1;
  double gm_m3_s2 = 0;
};

StateVector state(const Conic& conic, double tdb_days);

/// The angle from the periapsis, within half a turn of 0.
double true_anomaly_rad(const Conic& conic, double tdb_days);
/// Where it passes that distance on its way out: 0 if it is never so near, and half a turn if never so far.
double true_anomaly_at_distance_rad(const Conic& conic, double distance_m);
glm::dvec3 position_at_anomaly_m(const Conic& conic, double true_anomaly_rad);

}  // namespace orrery::astro
