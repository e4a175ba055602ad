#pragma once

#include <string>
#include <vector>

#include "server/sky/object.hpp"

namespace orrery::sky {

/// Its targets index all_showers(), and lie at the radiants.
extern const ObjectKind shower_kind;

/// A yearly meteor shower. Its dates are the Sun's longitudes on the ecliptic of J2000.
struct Shower {
  std::string name;  ///< "Perseids"
  double begins_deg = 0;
  double peak_deg = 0;
  double ends_deg = 0;
  double peak_per_hour = 0;  ///< With the radiant overhead in a dark sky: the ZHR.
  double rise = 0;           ///< Of the rate, in powers of ten for each degree.
  double fall = 0;
  double ra_deg = 0;  ///< Of the radiant, at the peak.
  double dec_deg = 0;
  double ra_drift = 0;  ///< Degrees for each of the Sun's.
  double dec_drift = 0;
  double speed_km_s = 0;
  std::string parent;  ///< "Comet 109P/Swift-Tuttle", or empty.

  /// Within half a turn.
  double past_peak_deg(const assets::Library& library, const astro::Instant& time) const;
  /// 0 out of its season.
  double per_hour(double past_peak_deg) const;
};

/// Read when first asked for.
const std::vector<Shower>& all_showers(const assets::Library& library);

}  // namespace orrery::sky
