#pragma once

namespace orrery::astro {

/// How much air lifts what is seen through it. The default is the Earth's at sea level, 10 °C and 1010 hPa,
/// which lifts the horizon by 34′. Altitudes are radians above the level, and may run on past the zenith.
struct Refraction {
  double strength = 1;  ///< As a share of the default.
  double dip_rad = 0;   ///< Of the horizon. Below it the lift means nothing, and dies away to the nadir.

  double seen_altitude_rad(double true_rad) const;
  double true_altitude_rad(double seen_rad) const;
};

}  // namespace orrery::astro
