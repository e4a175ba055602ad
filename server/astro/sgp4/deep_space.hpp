#pragma once

#include <array>
#include <vector>

#include "server/astro/sgp4/elements.hpp"

namespace orrery::astro::sgp4 {

/// What SGP4 adds for periods of 225 minutes or more: the pull of the Sun and the Moon, and resonance with
/// the Earth's lumps. Symbols are those of Hoots, Schumacher and Glover (2004), appendices A and B.
class DeepSpace {
 public:
  /// `oblateness` has the rates that the Earth's flattening gives, with the mean motion in the anomaly's.
  DeepSpace(double epoch_utc_days, const MeanOrbit& start, const MeanOrbit& oblateness);

  void add_secular(double minutes, MeanOrbit& orbit) const;
  void add_periodic(double minutes, MeanOrbit& orbit) const;

 private:
  /// The Sun or the Moon. Each array has the factors of F2, F3 and the sine of the body's true anomaly.
  struct Perturber {
    double anomaly = 0;
    double motion = 0;
    double eccentricity = 0;
    std::array<double, 3> of_eccentricity{}, of_inclination{}, of_anomaly{}, of_perigee{}, of_node{};
  };
  struct Plane;
  /// It adds size * sin(perigees * ω + longitudes * λ - phase) to the rate of the mean motion.
  struct Harmonic {
    double size;
    int perigees;
    int longitudes;
    double phase;
  };

  void add_perturber(Perturber& body, const Plane& plane, double strength);
  void resonate_daily();
  void resonate_twice_daily();
  /// The resonant longitude λ less the mean anomaly.
  double longitude_offset(const MeanOrbit& orbit, double earth_angle) const;

  MeanOrbit start_;
  MeanOrbit oblateness_;
  MeanOrbit drift_;
  std::array<Perturber, 2> perturbers_;
  double sidereal_angle_;
  int turns_a_day_ = 0;  ///< 0 without resonance.
  std::vector<Harmonic> harmonics_;
};

}  // namespace orrery::astro::sgp4
