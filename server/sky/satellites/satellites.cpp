#include "server/sky/satellites/satellites.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/geometric.hpp>

#include "server/astro/units.hpp"

namespace orrery::sky {

std::span<const FamousSatellite> famous_satellites() {
  static constexpr auto famous = std::to_array<FamousSatellite>(
      {{25544, "ISS", "the International Space Station", "Space station",
        "International Space Station|Space Station",
        "The International Space Station is as long as a football pitch, and people have lived on it since "
        "November "
        "2000. It can outshine every star.",
        -1.8, 96},
       {48274, "Tiangong", "the Tiangong space station", "Space station", "Chinese Space Station|CSS|Tianhe",
        "China's space station, whose first part was launched in 2021. Three people live on it at a time.", 0,
        74},
       {20580, "Hubble", "the Hubble Space Telescope", "Space telescope",
        "Hubble Space Telescope|Hubble Telescope",
        "The Hubble Space Telescope is the size of a bus, and has photographed the universe from above the "
        "air since 1990.",
        2.2, 58}});
  return famous;
}

const FamousSatellite* fame_of(int number) {
  const auto found = std::ranges::find(famous_satellites(), number, &FamousSatellite::number);
  return found == famous_satellites().end() ? nullptr : &*found;
}

double satellite_sunlight(const glm::dvec3& satellite_m, const glm::dvec3& to_sun) {
  constexpr double sun_rad = 0.00465;
  /// The lowest air lets little through.
  constexpr double opaque_m = 15e3;
  constexpr glm::dvec3 to_sphere(1, 1, 1.00336);
  const double behind_m = -glm::dot(satellite_m, to_sun);
  if (behind_m <= 0) return 1;
  const double clear_m =
      glm::length((satellite_m + to_sun * behind_m) * to_sphere) - astro::sgp4::earth_radius_m - opaque_m;
  return std::clamp(0.5 + clear_m / (2 * sun_rad * behind_m), 0.0, 1.0);
}

double satellite_magnitude(const assets::Satellite& satellite, const glm::dvec3& to_sun,
                           const glm::dvec3& to_eye_m) {
  constexpr double usual_mag = 6.8;
  const FamousSatellite* famous = fame_of(satellite.number);
  const double standard_mag =
      famous != nullptr ? famous->standard_magnitude : satellite.standard_magnitude.value_or(usual_mag);
  const double range_m = std::max(glm::length(to_eye_m), 1.0);
  // A matt ball, with some light from the Earth on its dark side.
  const double cosine = std::clamp(glm::dot(to_sun, to_eye_m) / range_m, -1.0, 1.0);
  const double lit = std::sqrt(1 - cosine * cosine) + std::acos(-cosine) * cosine;
  return standard_mag + 2.5 * std::log10(range_m * range_m / 1e12 / std::max(lit, 0.1));
}

std::optional<astro::StateVector> satellite_state(const assets::Satellite& satellite, double utc_days) {
  const astro::sgp4::Propagator* orbit = satellite.fresh_orbit(utc_days);
  return orbit != nullptr ? orbit->state(minutes_since_epoch(*orbit, utc_days)) : std::nullopt;
}

}  // namespace orrery::sky
