#pragma once

#include <algorithm>

#include "server/scene/space/drawing/air/lit_air.hpp"

namespace orrery::scene::space {

/// How bright things are shown. Every body is exposed as if the eye had adapted to its distance from the
/// Sun, and stars stay in view beside it; only a sky washes them out.
struct Exposure {
  /// `air` is that of the body that the camera rides, if it has any.
  Exposure(const Canvas& canvas, const LitAir* air);

  /// What the air leaves of the light from a direction, as displayed.
  glm::vec3 tint(const glm::dvec3& direction) const {
    return air != nullptr ? glm::sqrt(air->transmittance(direction)) : glm::vec3(1);
  }

  /// For point_of_light().
  double excess_mag(double magnitude) const {
    double excess = star_limit_mag - magnitude;
    // A glow hides the faint ones, and leaves the bright ones almost as they were.
    excess += 0.75 * std::clamp(excess, 0.0, washed_mag);
    return excess - 0.76 * dazzled * std::max(excess - 4.5, 0.0);
  }

  /// 1 under a dark sky, falling to 0 in one so bright that no nebula would show in any telescope.
  float deep_sky_clarity() const {
    const double naked_eye_mag = std::min(sky_limit_mag - 0.7 * zoom_mag, 7.2 - washed_mag);
    return static_cast<float>(glm::smoothstep(2.0, 7.2, naked_eye_mag));
  }

  const LitAir* air;
  float gain;                 ///< Of linear light.
  double zoom_mag;            ///< How much deeper this field of view reaches than the usual one.
  double star_limit_mag;      ///< Where a point of light fades to nothing.
  double sky_limit_mag = 99;  ///< The same, as the sky's light alone would have it.
  double washed_mag = 0;      ///< What lamps and moonlight have taken from `star_limit_mag`.
  float darkness = 1;         ///< 1 under a black sky, and 0 once its glow hides the Milky Way.
  float dazzled = 0;  ///< 1 with the Moon in the picture at night, so that no point of light rivals it.
};

}  // namespace orrery::scene::space
