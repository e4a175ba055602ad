#include "server/scene/space/drawing/exposure.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/sky/sky_glow.hpp"

namespace orrery::scene::space {

namespace {

double zoom_mag_of(const Canvas& canvas) {
  const double zoom_mag = std::min(2.6 * std::log10(canvas.camera().focal / canvas.mark_scale / 869), 7.0);
  if (canvas.view.chart) return std::max(zoom_mag, -1.8);
  // The whole sky shows what the eye does, as far as there is room.
  return std::max({zoom_mag, canvas.camera().curved() ? std::min(zoom_mag + 1.2, -0.5) : -2, -2.0});
}

}  // namespace

Exposure::Exposure(const Canvas& canvas, const LitAir* air)
    : air(air),
      gain(static_cast<float>(std::exp2(canvas.view.exposure_stops))),
      zoom_mag(zoom_mag_of(canvas)) {
  // On paper the faintest star is a whole dot, and not a glimmer.
  const double usual_limit_mag = canvas.view.chart ? 6.8 : 7.6;
  constexpr double mag_per_stop = 0.7526;
  // The catalogue thins out away from the Sun, so a traveller gets a longer exposure.
  const double travel_mag =
      1.3 * std::log10(1 + glm::length(canvas.origin_m()) / (150 * astro::light_year_m));
  star_limit_mag =
      canvas.view.star_limit_mag.value_or(usual_limit_mag + zoom_mag + travel_mag - (1 - canvas.view.scale)) +
      mag_per_stop * canvas.view.exposure_stops;
  if (air == nullptr) return;
  const double glow = air->night_glow().total();
  // A telescope spreads the sky's light thinner. A limit that the link names stands.
  if (!canvas.view.star_limit_mag) {
    washed_mag =
        (sky::faintest_seen_mag(1) - sky::faintest_seen_mag(glow)) * (1 - 0.08 * std::max(zoom_mag, 0.0));
    star_limit_mag -= washed_mag;
  }
  darkness = fade(glow, 25, 1);
  if (air->sky_level() <= 0) return;

  // Venus just shows at noon, the first stars at the end of civil twilight, and all by full night.
  sky_limit_mag = -2.8 - 1.7 * std::log10(air->sky_level()) + 0.7 * zoom_mag;
  washed_mag = std::clamp(sky_limit_mag - star_limit_mag, 0.0, washed_mag);
  star_limit_mag = std::min(star_limit_mag, sky_limit_mag);
  darkness *= fade(air->sky_level(), 3e-5, 5e-7);
}

}  // namespace orrery::scene::space
