#include "server/sky/small_bodies/small_bodies.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "server/astro/angles.hpp"
#include "server/astro/units.hpp"
#include "server/sky/small_bodies/comet.hpp"

namespace orrery::sky {
namespace {

using SmallType = assets::SmallBody::Type;

/// Joins an absolute magnitude to the width of a white ball.
constexpr double white_width_m = 1329e3;

double albedo_of(const assets::SmallBody& body) {
  return std::max(body.albedo.value_or(body.type == SmallType::comet ? 0.04 : 0.12), 0.01);
}

/// The IAU's H, G system (Bowell and others 1989).
double bare_magnitude(double absolute_mag, double slope, const glm::dvec3& to_sun_m,
                      const glm::dvec3& to_eye_m) {
  const double tangent = std::tan(astro::angle_between(to_sun_m, to_eye_m) / 2);
  const double lit = (1 - slope) * std::exp(-3.33 * std::pow(tangent, 0.63)) +
                     slope * std::exp(-1.87 * std::pow(tangent, 1.22));
  return absolute_mag +
         5 * std::log10(glm::length(to_sun_m) * glm::length(to_eye_m) / (astro::au_m * astro::au_m)) -
         2.5 * std::log10(std::max(lit, 1e-5));
}

double period_days_of(const astro::Conic& orbit) {
  if (orbit.eccentricity >= 1) return std::numeric_limits<double>::infinity();
  return 2 * astro::pi *
         std::sqrt(std::pow(orbit.periapsis_m / (1 - orbit.eccentricity), 3) / orbit.gm_m3_s2) / astro::day_s;
}

}  // namespace

const assets::SmallBody& small_body_at(const assets::Library& library, int index) {
  return library.derived<assets::SmallBodies>().all()[index];
}

glm::dvec3 radii_of(const assets::SmallBody& body) {
  if (body.radii_m) return *body.radii_m;
  if (body.type == SmallType::spacecraft) return glm::dvec3(10);
  if (body.type == SmallType::comet || !body.magnitude) return {2e3, 1.5e3, 1.4e3};
  return glm::dvec3(std::clamp(
      white_width_m / 2 / std::sqrt(albedo_of(body)) * std::pow(10, -0.2 * *body.magnitude), 2.0, 2e6));
}

std::optional<double> magnitude_of(const assets::SmallBody& body, const glm::dvec3& to_sun_m,
                                   const glm::dvec3& to_eye_m) {
  if (body.type == SmallType::spacecraft) return std::nullopt;
  const glm::dvec3 radii_m = radii_of(body);
  const glm::dvec3 eye_m =
      glm::length(to_eye_m) > radii_m.x ? to_eye_m : glm::normalize(to_sun_m) * radii_m.x;
  const auto law = comet_law(body);
  if (!law && body.magnitude)
    return bare_magnitude(*body.magnitude, body.slope.value_or(0.15), to_sun_m, eye_m);
  const double by_size_mag = 5 * std::log10(white_width_m / (2 * radii_m.y * std::sqrt(albedo_of(body))));
  const double bare_mag = bare_magnitude(by_size_mag, 0.15, to_sun_m, eye_m);
  // From inside the coma, it is no brighter than from its edge.
  return law ? std::min(bare_mag, law->magnitude(glm::length(to_sun_m), std::max(glm::length(eye_m), 3e8)))
             : bare_mag;
}

double trusted_days(const assets::SmallBody& body, const astro::PerturbedOrbit& orbit) {
  const astro::Conic& conic = orbit.osculating();
  const double period_days = period_days_of(conic);
  if (body.type == SmallType::comet) {
    // Each pass by the Sun gives it a push that only its own jets' figures foretell.
    if (orbit.has_jets() && period_days > 50 * astro::year_days) return astro::PerturbedOrbit::reach_days;
    return std::clamp(period_days / 2, 12 * astro::year_days, astro::PerturbedOrbit::reach_days);
  }
  const bool meets_planets = conic.periapsis_m < 1.3 * astro::au_m && conic.eccentricity < 1;
  return meets_planets ? 12 * astro::year_days : astro::PerturbedOrbit::reach_days;
}

bool is_trusted(const assets::SmallBody& body, double tdb_days) {
  if (body.course.follows_table(tdb_days)) return body.course.table.covers(tdb_days);
  const astro::PerturbedOrbit& orbit = body.course.nearest_orbit(tdb_days);
  return std::abs(tdb_days - orbit.epoch_days()) <= trusted_days(body, orbit);
}

glm::dvec3 scaled_m(const System& system, const glm::dvec3& true_m) {
  const RealityScale& scale = system.scale();
  return scale.is_true() ? true_m
                         : scale.on_circle_m(scale.schematic_distance_m(glm::length(true_m)), true_m);
}

SmallBodyIndex::SmallBodyIndex(const assets::Library& library)
    : bodies_(library.derived<assets::SmallBodies>().all()) {
  for (int index = 0; index < std::ssize(bodies_); ++index) {
    const assets::SmallBody& body = bodies_[index];
    if (body.body) continue;
    if (body.type == SmallType::dwarf_planet || body.type == SmallType::spacecraft ||
        (body.notable && !body.file.empty()))
      charted_.push_back(index);
    const auto law = comet_law(body);
    // Fainter asteroids would be only more stars.
    if (body.type == SmallType::spacecraft || (!law && !body.notable && body.magnitude.value_or(99) >= 7.5))
      continue;
    for (const astro::PerturbedOrbit& orbit : body.course.orbits) {
      const astro::Conic& conic = orbit.osculating();
      const double nearest_m =
          std::max(conic.periapsis_m - astro::au_m, (body.notable ? 1e-4 : 0.1) * astro::au_m);
      const double period_days = period_days_of(conic);
      // A lost comet was seen for one pass only, and an unknown brightness is no reason to draw one.
      const bool is_lost =
          law && (body.designation.code.starts_with("D/") || body.designation.code.ends_with('D'));
      const double reach_days = is_lost ? 400 : std::max(trusted_days(body, orbit), 20 * astro::year_days);
      if (law && !body.magnitude && !body.notable) continue;
      seasons_.push_back({orbit.epoch_days() - reach_days, orbit.epoch_days() + reach_days,
                          conic.periapsis_days, period_days,
                          law ? std::clamp(900 - 60 * law->at_one_au_mag, 150.0, 1200.0) : period_days,
                          *magnitude_of(body, {conic.periapsis_m, 0, 0}, {nearest_m, 0, 0}), index,
                          law && body.notable && period_days > 25 * astro::year_days});
    }
  }
  std::ranges::sort(seasons_, {}, &Season::brightest_mag);
}

std::vector<int> SmallBodyIndex::bright(const glm::dvec3& eye_m, double tdb_days, double faintest_mag) const {
  constexpr double margin_mag = 1;
  std::vector<int> found;
  for (const Season& season : seasons_) {
    if (season.brightest_mag > faintest_mag + margin_mag) break;
    if (tdb_days < season.from_days || tdb_days > season.until_days) continue;
    const assets::SmallBody& body = bodies_[season.body];
    const double from_pass_days =
        std::abs(std::remainder(tdb_days - season.perihelion_days, season.period_days));
    if (from_pass_days > season.near_days + (season.drifts ? 700 : 0) || !body.exists_at(tdb_days)) continue;
    const glm::dvec3 at_m =
        season.drifts ? body.course.state(tdb_days).position_m : body.course.rough_position_m(tdb_days);
    // The planets may have moved it this far, which matters in a close pass.
    const glm::dvec3 to_eye_m = eye_m - at_m;
    const double astray_m = (body.notable ? 0.02 : 0) * astro::au_m;
    const double share = std::max(1 - astray_m / glm::length(to_eye_m), 1e-3);
    if (*magnitude_of(body, -at_m, to_eye_m * share) < faintest_mag + margin_mag &&
        std::ranges::count(found, season.body) == 0)
      found.push_back(season.body);
  }
  return found;
}

}  // namespace orrery::sky
