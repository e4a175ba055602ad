#include "server/assets/motion.hpp"

#include <cmath>

#include <glm/geometric.hpp>

#include "server/assets/elements.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

using astro::degree;

constexpr Range distances_km{1e-3, 1e14};
constexpr Range periods_days{1e-3, 1e12};
constexpr Range declinations{-90, 90};

std::vector<astro::PeriodicTerm> read_waves(const Field& list, double unit) {
  std::vector<astro::PeriodicTerm> waves;
  for (const Field& wave : list.items()) {
    const auto parts = wave.items(3);
    waves.push_back({parts[0].number() * unit, parts[1].number() * degree, parts[2].number() * degree});
  }
  return waves;
}

double read_eccentricity(const Field& field) {
  if (field.number() >= 1) field.refuse("must be below 1: give an open orbit as JPL's elements");
  return field.number({0, 1});
}

astro::Ellipse read_ellipse(const Field& field) {
  field.allow({"poleRaDeg", "poleDecDeg", "semiMajorAxisKm", "eccentricity", "inclinationDeg", "nodeDeg",
               "nodeDegPerDay", "periapsisDeg", "periapsisDegPerDay", "meanLongitudeDeg",
               "meanLongitudeDegPerDay", "meanLongitudeWavesDeg", "radiusWavesKm", "longitudeWavesDeg",
               "heightWavesKm"});
  const auto radians = [&](std::string_view key) { return field[key].number_or(0) * degree; };
  return {.icrf_from_plane = icrf_from_plane_with_pole(field["poleRaDeg"].number(),
                                                       field["poleDecDeg"].number(declinations)),
          .semi_major_axis_m = field["semiMajorAxisKm"].number(distances_km) * 1e3,
          .eccentricity = field["eccentricity"] ? read_eccentricity(field["eccentricity"]) : 0,
          .inclination_rad = field["inclinationDeg"].number_or(0, {0, 180}) * degree,
          .node_rad = radians("nodeDeg"),
          .node_rate_rad_day = radians("nodeDegPerDay"),
          .periapsis_longitude_rad = radians("periapsisDeg"),
          .periapsis_rate_rad_day = radians("periapsisDegPerDay"),
          .mean_longitude_rad = radians("meanLongitudeDeg"),
          .mean_motion_rad_day = field["meanLongitudeDegPerDay"].number_or(0, {1e-9, 1e6}) * degree,
          .mean_longitude_waves = read_waves(field["meanLongitudeWavesDeg"], degree),
          .radius_waves = read_waves(field["radiusWavesKm"], 1e3),
          .longitude_waves = read_waves(field["longitudeWavesDeg"], degree),
          .height_waves = read_waves(field["heightWavesKm"], 1e3)};
}

astro::AngleSeries read_angle(const Field& field, double fallback_deg, Range range = {}) {
  if (!field.is_object()) return {field.number_or(fallback_deg, range) * degree};
  field.allow({"atJ2000", "perDay", "waves"});
  return {field["atJ2000"].number(range) * degree, field["perDay"].number_or(0) * degree,
          read_waves(field["waves"], degree)};
}

}  // namespace

glm::dmat3 icrf_from_plane_with_pole(double ra_deg, double dec_deg) {
  const double ra = ra_deg * degree;
  const double dec = dec_deg * degree;
  const glm::dvec3 pole(std::cos(dec) * std::cos(ra), std::cos(dec) * std::sin(ra), std::sin(dec));
  const glm::dvec3 node(-std::sin(ra), std::cos(ra), 0);
  return {node, glm::cross(pole, node), pole};
}

double mean_motion_rad_day(double semi_major_axis_m, double gm_m3_s2) {
  return std::sqrt(gm_m3_s2 / std::pow(semi_major_axis_m, 3)) * astro::day_s;
}

double read_orbit(const Field& orbit, bool round_the_sun, Body& body) {
  double since_periapsis = 0;
  if (const Field theory = orbit["theory"]) {
    orbit.allow({"theory", "meanDistanceKm", "periodDays", "accurateYears"});
    body.orbit = static_cast<astro::Theory>(theory.choice(
        {"mercury", "venus", "earth", "mars", "jupiter", "saturn", "uranus", "neptune", "pluto", "moon"}));
    body.mean_distance_m = orbit["meanDistanceKm"].number(distances_km) * 1e3;
    body.period_days = orbit["periodDays"].number(periods_days);
  } else {
    orbit.allow({"jpl", "ellipse", "theory", "accurateYears"});
    const Field form = orbit.one_of({"jpl", "ellipse"});
    if (orbit["ellipse"]) {
      const astro::Ellipse ellipse = read_ellipse(form);
      body.orbit = ellipse;
      body.mean_distance_m = ellipse.semi_major_axis_m;
      if (ellipse.mean_motion_rad_day > 0) body.period_days = 2 * astro::pi / ellipse.mean_motion_rad_day;
    } else {
      since_periapsis = read_jpl_elements(form, round_the_sun, body);
    }
  }
  if (const Field field = orbit["accurateYears"]) {
    const auto years = field.items(2);
    const double first = years[0].number({-1e5, 1e5});
    body.accurate_from_days = (first - 2000) * astro::year_days - 1;
    body.accurate_until_days = (years[1].number({first, 1e5}) + 1 - 2000) * astro::year_days;
  }
  return since_periapsis;
}

astro::Rotation read_rotation(const Field& rotation) {
  if (rotation.is_text()) {
    if (rotation.choice({"earth", "locked"}) == 0) return astro::EarthRotation{};
    return astro::LockedRotation{};
  }
  if (const Field locked = rotation["locked"]) {
    rotation.allow({"locked"});
    locked.allow({"parentLongitudeDeg", "backwards"});
    return astro::LockedRotation{.parent_longitude_rad = locked["parentLongitudeDeg"].number_or(0) * degree,
                                 .backwards = locked["backwards"].flag()};
  }
  if (rotation) rotation.allow({"poleRaDeg", "poleDecDeg", "meridianDeg", "periodHours", "locked"});
  astro::IauRotation iau{read_angle(rotation["poleRaDeg"], ecliptic_pole_ra_deg),
                         read_angle(rotation["poleDecDeg"], ecliptic_pole_dec_deg, declinations),
                         read_angle(rotation["meridianDeg"], 0)};
  if (const Field period = rotation["periodHours"]) {
    if (iau.meridian.rate_rad_day != 0)
      period.refuse("says the same as meridianDeg.perDay: keep one of them");
    if (std::abs(period.number()) < 1e-3) period.refuse("must not be 0; a negative one turns backwards");
    iau.meridian.rate_rad_day = 2 * astro::pi * 24 / period.number();
  }
  return iau;
}

}  // namespace orrery::assets
