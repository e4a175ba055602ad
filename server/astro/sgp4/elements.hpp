#pragma once

/// SGP4's own units are Earth radii, minutes and radians, on the WGS 72 Earth that element sets are fitted
/// to.
namespace orrery::astro::sgp4 {

inline constexpr double earth_radius_m = 6378135;
/// √GM
inline constexpr double ke = 0.07436691613317342;

/// The mean elements of a TLE or an OMM, on the true equator and mean equinox (TEME).
struct Elements {
  double epoch_utc_days = 0;
  double revolutions_a_day = 0;  ///< Kozai's mean motion.
  double eccentricity = 0;
  double inclination_rad = 0;
  double node_rad = 0;
  double perigee_rad = 0;
  double anomaly_rad = 0;
  double drag = 0;  ///< B*, in inverse Earth radii.
};

/// An orbit at one moment, or the rates at which one changes.
struct MeanOrbit {
  double motion = 0;  ///< Brouwer's.
  double eccentricity = 0;
  double inclination = 0;
  double node = 0;
  double perigee = 0;
  double anomaly = 0;
};

}  // namespace orrery::astro::sgp4
