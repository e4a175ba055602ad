#pragma once

#include <array>
#include <memory>
#include <optional>

#include "server/astro/conic.hpp"
#include "server/astro/sgp4/elements.hpp"
#include "server/astro/time.hpp"

namespace orrery::astro::sgp4 {

class DeepSpace;

/// SGP4, from the equations of Hoots, Schumacher and Glover (2004), with the corrections of Vallado,
/// Crawford, Hujsak and Kelso (2006). Vectors are TEME, from the Earth's centre. Safe on any thread.
class Propagator {
 public:
  explicit Propagator(const Elements& elements);

  const Elements& elements() const { return elements_; }

  /// So many minutes after the epoch. None where the theory breaks down, or the satellite has come down.
  std::optional<StateVector> state(double minutes) const;

  /// Within `rough_error_m` of that, and several times quicker for a low, round orbit.
  std::optional<glm::dvec3> rough_position_m(double minutes) const;
  static constexpr double rough_error_m = 15e3;

 private:
  void set_drag();
  /// With what builds up over time. Returns the semi-major axis, or 0 where the theory breaks down.
  double mean_orbit(double minutes, bool with_small_terms, MeanOrbit& orbit) const;

  Elements elements_;
  MeanOrbit start_;
  MeanOrbit rates_;  ///< From the Earth's flattening.
  double axis_ = 0;
  double cos_tilt_ = 1;
  double sin_tilt_ = 0;
  // What drag does. The arrays are polynomials in time, from the first power and the second.
  std::array<double, 4> shrinking_{};
  std::array<double, 4> gaining_{};
  double node_drag_ = 0;
  double rounding_ = 0;
  double rounding_wave_ = 0;
  double perigee_drag_ = 0;
  double anomaly_drag_ = 0;
  double eta_ = 0;
  std::shared_ptr<const DeepSpace> deep_;
};

glm::dmat3 icrf_from_teme(const Instant& time);

}  // namespace orrery::astro::sgp4
