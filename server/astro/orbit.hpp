#pragma once

#include <optional>
#include <variant>
#include <vector>

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include "server/astro/conic.hpp"

/// Times are TDB days from J2000. Vectors are geometric, on ICRF axes, from the parent's centre.
namespace orrery::astro {

/// A body that JPL's DE440 covers from 1850 to 2150, and an analytic theory at other dates.
enum class Theory : unsigned char {
  mercury,
  venus,
  earth,
  mars,
  jupiter,
  saturn,
  uranus,
  neptune,
  pluto,
  moon
};

/// amplitude * sin(phase + frequency * days)
struct PeriodicTerm {
  double amplitude = 0;
  double frequency_rad_day = 0;
  double phase_rad = 0;
};

/// A precessing ellipse, with periodic terms on top. Angles are at `epoch_days`, and their rates count
/// from it; the waves count from J2000.
struct Ellipse {
  glm::dmat3 icrf_from_plane{1};
  double epoch_days = 0;
  double semi_major_axis_m = 0;
  double eccentricity = 0;
  double inclination_rad = 0;
  double node_rad = 0;
  double node_rate_rad_day = 0;
  double periapsis_longitude_rad = 0;  ///< Node plus argument.
  double periapsis_rate_rad_day = 0;
  double mean_longitude_rad = 0;
  double mean_motion_rad_day = 0;
  std::vector<PeriodicTerm> mean_longitude_waves;  ///< Radians, added before Kepler's equation is solved.
  /// Added to the result in the plane's cylindrical coordinates: metres, radians, metres.
  std::vector<PeriodicTerm> radius_waves;
  std::vector<PeriodicTerm> longitude_waves;
  std::vector<PeriodicTerm> height_waves;
};

using Orbit = std::variant<std::monostate, Theory, Ellipse, Conic>;

/// Safe on any thread, and quick at nearby times. The empty orbit stays at the origin.
glm::dvec3 position_m(const Orbit& orbit, double tdb_days);
StateVector state(const Orbit& orbit, double tdb_days);
/// The same, without the copy that making an Orbit takes.
glm::dvec3 position_m(const Ellipse& ellipse, double tdb_days);

/// Solves Kepler's equation for an eccentricity below 1. The result is within half a turn of 0.
double eccentric_anomaly_rad(double mean_anomaly_rad, double eccentricity);
double sum_of(const std::vector<PeriodicTerm>& waves, double tdb_days);

}  // namespace orrery::astro
