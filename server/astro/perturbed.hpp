#pragma once

#include <memory>

#include "server/astro/conic.hpp"

/// Times are TDB days from J2000. Vectors are geometric, on ICRF axes, from the Sun's centre.
namespace orrery::astro {

inline constexpr double sun_gm_m3_s2 = 1.32712440041e20;

struct DatedState {
  double tdb_days = 0;
  StateVector state;
};

/// The orbit round the Sun that passes through a state.
Conic conic_through(const StateVector& state, double tdb_days);

/// From the Sun to the centre of mass of the solar system.
glm::dvec3 barycentre_m(double tdb_days);

/// The push of a comet's own jets at 1 au, in au a day squared: Marsden's A1 and A2.
struct Jets {
  double outwards = 0;
  double forwards = 0;

  /// No comet's are a thousandth of the Sun's pull.
  bool is_likely() const { return outwards * outwards + forwards * forwards < 1e-12; }
};

/// Osculating elements, carried through the pull of the planets and the Moon as far as they are asked for.
/// What has been worked out is kept, and does not depend on the order of asking. Safe on any thread.
class PerturbedOrbit {
 public:
  /// Further from the epoch, and outside DE440's years, it goes on under the Sun's pull alone.
  static constexpr double reach_days = 36525;

  PerturbedOrbit(const Conic& osculating, double epoch_days, const Jets& jets = {});

  const Conic& osculating() const { return osculating_; }
  double epoch_days() const { return epoch_days_; }
  bool has_jets() const { return jets_.forwards != 0; }
  StateVector state(double tdb_days) const;

 private:
  struct Memory;

  Conic osculating_;
  double epoch_days_;
  Jets jets_;
  std::shared_ptr<Memory> memory_;
};

/// It passes smoothly from the first to the second as `share` goes from 0 to 1.
StateVector blended(const StateVector& first, const StateVector& second, double share);

}  // namespace orrery::astro
