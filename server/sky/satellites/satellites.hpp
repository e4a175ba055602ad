#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/assets/satellites/store.hpp"
#include "server/sky/showpiece.hpp"
#include "server/sky/system.hpp"

namespace orrery::sky {

/// It holds the catalogue number, which may have nine digits, and so outlasts any refresh.
constexpr Target satellite_target(int number) {
  return {&satellite_kind, number % 100'000, number / 100'000};
}
constexpr int satellite_number(const Target& target) { return target.index + target.part * 100'000; }

struct FamousSatellite {
  int number;
  const char* name;
  const char* in_sentence;
  const char* kind;
  const char* other_names;  ///< With | between them.
  const char* about;
  double standard_magnitude;
  double appeal;
};

std::span<const FamousSatellite> famous_satellites();
/// Null for the rest.
const FamousSatellite* fame_of(int number);

/// The share of the Sun that the Earth leaves in view. Both points are from the Earth's centre, on its
/// equator's axes.
double satellite_sunlight(const glm::dvec3& satellite_m, const glm::dvec3& to_sun);

/// V, in full sunlight. The vectors are from the satellite; `to_sun` is a unit one.
double satellite_magnitude(const assets::Satellite& satellite, const glm::dvec3& to_sun,
                           const glm::dvec3& to_eye_m);

inline double minutes_since_epoch(const astro::sgp4::Propagator& orbit, double utc_days) {
  return (utc_days - orbit.elements().epoch_utc_days) * 1440;
}

/// TEME. None if its elements are too far from the date, or it has come down.
std::optional<astro::StateVector> satellite_state(const assets::Satellite& satellite, double utc_days);

/// The night's visible passes: every one of the famous satellites', and the brightest few of the rest.
void list_satellite_passes(const assets::Library& library, const Night& night,
                           std::vector<Showpiece>& showpieces);

}  // namespace orrery::sky
