#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "server/astro/units.hpp"
#include "server/sky/ground.hpp"
#include "server/sky/satellites/satellites.hpp"

namespace orrery::sky {
namespace {

constexpr double lowest_pass_rad = 10 * astro::degree;
constexpr double brightest_twilight_rad = -6 * astro::degree;

/// One place through one night, on SGP4's axes, which it turns about.
class PassWatcher {
 public:
  PassWatcher(const assets::Library& library, const Night& night) : night_(night) {
    const auto sun_at = [&](double utc_days) {
      const auto time = astro::Instant::from_utc(utc_days);
      return glm::normalize(System(library, {.time = time, .anchor = earth_target(library)}).origin_m()) *
             astro::sgp4::icrf_from_teme(time);
    };
    first_sun_ = sun_at(night.from_utc_days);
    sun_per_day_ = sun_at(night.from_utc_days + 1) - first_sun_;
    const auto start = astro::Instant::from_utc(night.from_utc_days);
    const Ground ground(library, {.time = start, .anchor = earth_target(library)});
    const glm::dmat3 teme_from_icrf = glm::transpose(astro::sgp4::icrf_from_teme(start));
    const glm::dvec3 place_m =
        ground.icrf_from_body() * surface_point_m(library.bodies[earth_target(library).index].radii_m, true,
                                                  night.latitude_deg, night.longitude_deg,
                                                  std::max(night.height_m, lowest_height_m));
    place_m_ = teme_from_icrf * place_m;
    teme_from_enu_ = teme_from_icrf * ground.icrf_from_enu(place_m);
  }

  struct Sighting {
    double utc_days;
    glm::dvec3 enu;  ///< A unit vector.
    double magnitude;
  };

  /// None unless it is high enough and sunlit, in a dark enough sky.
  std::optional<Sighting> sight(const assets::Satellite& satellite, double utc_days) const {
    const double days = utc_days - night_.from_utc_days;
    const double angle = astro::spin_rad_day(astro::EarthRotation{}) * days;
    const glm::dmat3 turn{
        {std::cos(angle), std::sin(angle), 0}, {-std::sin(angle), std::cos(angle), 0}, {0, 0, 1}};
    const glm::dvec3 to_sun = glm::normalize(first_sun_ + sun_per_day_ * days);
    if (glm::dot(to_sun, turn * teme_from_enu_[2]) > std::sin(brightest_twilight_rad)) return std::nullopt;
    const auto state = satellite_state(satellite, utc_days);
    if (!state) return std::nullopt;
    const glm::dvec3 sightline_m = state->position_m - turn * place_m_;
    const glm::dvec3 enu = glm::normalize(sightline_m) * turn * teme_from_enu_;
    if (enu.z < std::sin(lowest_pass_rad) || satellite_sunlight(state->position_m, to_sun) < 0.5)
      return std::nullopt;
    return Sighting{utc_days, enu, satellite_magnitude(satellite, to_sun, -sightline_m)};
  }

  struct Pass {
    Sighting first, highest, last;
  };

  /// It may miss one that is shorter than `step_s`.
  std::vector<Pass> passes_of(const assets::Satellite& satellite, double step_s) const {
    constexpr double fine_days = 2 / astro::day_s;
    std::vector<Pass> passes;
    for (double days = night_.from_utc_days; days < night_.until_utc_days;) {
      if (const auto seen = sight(satellite, days)) {
        Pass& pass = passes.emplace_back(*seen, *seen, *seen);
        for (const auto& [end, way_days] : {std::pair{&pass.first, -fine_days}, {&pass.last, fine_days}}) {
          while (const auto next = sight(satellite, end->utc_days + way_days)) {
            if (next->utc_days < night_.from_utc_days || next->utc_days > night_.until_utc_days) break;
            *end = *next;
            if (next->enu.z > pass.highest.enu.z) pass.highest = *next;
          }
        }
        days = pass.last.utc_days;
      }
      days += step_s / astro::day_s;
    }
    return passes;
  }

 private:
  const Night& night_;
  glm::dvec3 first_sun_{0};
  glm::dvec3 sun_per_day_{0};
  glm::dvec3 place_m_{0};
  glm::dmat3 teme_from_enu_{1};
};

const char* wind_towards(const glm::dvec3& enu) {
  static constexpr std::array winds{"north", "north-east", "east", "south-east",
                                    "south", "south-west", "west", "north-west"};
  return winds.at((std::lround(std::atan2(enu.x, enu.y) / (astro::pi / 4)) + 8) % 8);
}

Showpiece showpiece_of(int number, const PassWatcher::Pass& pass, double appeal) {
  const bool fades = pass.last.enu.z > std::sin(lowest_pass_rad + 2 * astro::degree);
  return {.target = satellite_target(number),
          .appeal = appeal * (0.7 + 0.3 * pass.highest.enu.z),
          .note = fmt::format(
              fmt::runtime(fades ? "A steady light that appears in the {}, and fades out in the {}."
                                 : "A steady light that appears in the {}, and sinks in the {}."),
              wind_towards(pass.first.enu), wind_towards(pass.last.enu)),
          .pass = Showpiece::Pass{pass.first.utc_days, pass.highest.utc_days, pass.last.utc_days}};
}

}  // namespace

void list_satellite_passes(const assets::Library& library, const Night& night,
                           std::vector<Showpiece>& showpieces) {
  constexpr std::size_t most_others = 2;
  constexpr double shortest_days = 30 / astro::day_s;
  const auto satellites = library.satellites->near(night.from_utc_days);
  if (!satellites) return;
  const PassWatcher watcher(library, night);
  std::vector<std::pair<double, Showpiece>> others;
  for (const assets::Satellite& satellite : satellites->all) {
    const FamousSatellite* famous = fame_of(satellite.number);
    const bool is_bright_and_low =
        satellite.standard_magnitude.value_or(99) <= 3 &&
        satellite.nearest_orbit(night.from_utc_days).elements().revolutions_a_day > 13;
    if (famous == nullptr && !is_bright_and_low) continue;
    for (const PassWatcher::Pass& pass : watcher.passes_of(satellite, famous != nullptr ? 25 : 180)) {
      if (pass.last.utc_days - pass.first.utc_days < shortest_days) continue;
      if (famous != nullptr) {
        showpieces.push_back(showpiece_of(satellite.number, pass, famous->appeal));
      } else if (pass.highest.magnitude < 2) {
        others.emplace_back(pass.highest.magnitude, showpiece_of(satellite.number, pass, 38));
      }
    }
  }
  std::ranges::sort(others, {}, &std::pair<double, Showpiece>::first);
  for (std::size_t i = 0; i < std::min(most_others, others.size()); ++i)
    showpieces.push_back(others[i].second);
}

}  // namespace orrery::sky
