#pragma once

#include <optional>

#include "server/assets/small_bodies/small_body.hpp"
#include "server/sky/object.hpp"

namespace orrery::sky {

/// How a comet's coma brightens as it nears the Sun.
struct CometLaw {
  double at_one_au_mag = 10;
  double slope = 10;

  /// As seen from 1 au away.
  double own_magnitude(double from_sun_m) const;
  double magnitude(double from_sun_m, double from_eye_m) const;
};

/// None for what is not a comet. Without figures of its own, one follows its size.
std::optional<CometLaw> comet_law(const assets::SmallBody& body);
std::optional<CometLaw> comet_law(const assets::Library& library, int body);

/// A comet's gas and dust at one moment.
struct Comet {
  /// The state is from the Sun.
  Comet(const CometLaw& law, const astro::StateVector& state);

  astro::StateVector state;
  double own_magnitude;
  double coma_m;        ///< Its width.
  double tail_m;        ///< Of the gas; the dust's is shorter.
  glm::dvec3 downwind;  ///< Along the gas tail, which the solar wind carries off.

  bool is_active() const { return tail_m > 5e7; }
  /// With the tail across the picture. None while it has no tail.
  std::optional<Vantage> vantage(const Target& self) const;
  /// Where a grain is, from the nucleus, that left it so long ago. Sunlight cancels the share `beta` of the
  /// Sun's pull on it (Finson and Probstein 1968).
  glm::dvec3 dust_m(double age_s, double beta) const;
};

}  // namespace orrery::sky
