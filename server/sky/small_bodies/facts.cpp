#include <cmath>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"
#include "server/sky/small_bodies/comet.hpp"
#include "server/sky/small_bodies/small_bodies.hpp"
#include "server/sky/wording.hpp"

namespace orrery::sky {
namespace {

std::string small_width_in_words(const assets::SmallBody& body) {
  const glm::dvec3 width_m = 2.0 * radii_of(body);
  if (!body.radii_m)
    return fmt::format("Roughly {}, judging by its brightness", length_in_words(width_m.x, 1));
  if (width_m.z > 0.9 * width_m.x) return length_in_words(std::cbrt(width_m.x * width_m.y * width_m.z));
  const double unit_m = width_m.x < 1e3 ? 1 : 1e3;
  return fmt::format("{} × {} × {} {}", number_in_words(width_m.x / unit_m),
                     number_in_words(width_m.y / unit_m), number_in_words(width_m.z / unit_m),
                     unit_m == 1 ? "m" : "km");
}

std::string small_brightness_in_words(const assets::SmallBody& body, double magnitude) {
  const char* sentence = magnitude < 3.5   ? "Magnitude {:.1f}: easy to see"
                         : magnitude < 6.5 ? "Magnitude {:.1f}: seen from a dark place"
                         : magnitude < 9.5 ? "Magnitude {:.1f}: needs binoculars"
                         : magnitude < 15  ? "Magnitude {:.1f}: needs a telescope"
                                           : "Magnitude {:.0f}: too faint to see through a telescope";
  if (!body.magnitude) sentence = "Not on record; it is drawn at magnitude {:.0f}";
  return fmt::format(fmt::runtime(sentence), magnitude);
}

/// The nearest pass by the Sun, by the orbit that it has then.
double perihelion_days(const astro::Course& course, double tdb_days) {
  for (int round = 0; round < 3; ++round)
    tdb_days = astro::conic_through(course.state(tdb_days), tdb_days).periapsis_days;
  return tdb_days;
}

void add_orbit_facts(const assets::SmallBody& body, double tdb_days, std::vector<Fact>& facts) {
  const astro::Conic& orbit = body.course.nearest_orbit(tdb_days).osculating();
  const double axis_m = orbit.periapsis_m / (1 - orbit.eccentricity);
  if (body.type == assets::SmallBody::Type::comet || orbit.eccentricity >= 1) {
    const double pass_days = perihelion_days(body.course, tdb_days);
    facts.push_back({"Closest to the Sun", is_trusted(body, pass_days)
                                               ? fmt::format("{}, on {}", length_in_words(orbit.periapsis_m),
                                                             day_in_words(pass_days))
                                               : length_in_words(orbit.periapsis_m)});
  }
  if (orbit.eccentricity >= 1) {
    facts.push_back({"Orbit", "Open: it passes once, and leaves for good"});
  } else {
    facts.push_back(
        {"One orbit", duration_in_words(2 * astro::pi * std::sqrt(std::pow(axis_m, 3) / orbit.gm_m3_s2))});
  }
}

std::string position_in_words(const assets::SmallBody& body, double tdb_days) {
  const astro::Course& course = body.course;
  if (course.follows_table(tdb_days)) {
    return fmt::format("From a table of JPL Horizons, which runs from {} to {}",
                       day_in_words(course.table.rows.front().tdb_days),
                       day_in_words(course.table.rows.back().tdb_days));
  }
  const std::string epoch = day_in_words(course.nearest_orbit(tdb_days).epoch_days());
  if (!is_trusted(body, tdb_days)) {
    return fmt::format(
        "Only approximate: its orbital elements are of {}, which is too far from this date to trust. "
        "Others from JPL or the Minor Planet Center can be put in the --data folder",
        epoch);
  }
  if (body.type == assets::SmallBody::Type::spacecraft && body.file.empty())
    return fmt::format("From its published elements after its last flyby, so it is shown only from {}",
                       day_in_words(body.from_days));
  return fmt::format("From its orbital elements of {}", epoch);
}

}  // namespace

FactSheet small_body_facts(const assets::Library& library, const assets::SmallBody& body,
                           const astro::Instant& time) {
  const bool is_craft = body.type == assets::SmallBody::Type::spacecraft;
  FactSheet sheet{body.about, {}};
  std::vector<Fact>& facts = sheet.facts;
  if (body.exists_at(time.tdb_days)) {
    const astro::StateVector state = body.course.state(time.tdb_days);
    const glm::dvec3 to_earth_m =
        System(library, {.time = time}).heliocentric_m(earth_target(library).index) - state.position_m;
    facts.push_back({"Distance from the Sun", length_in_words(glm::length(state.position_m))});
    facts.push_back({"Distance from the Earth",
                     fmt::format("{}; light takes {}", length_in_words(glm::length(to_earth_m)),
                                 duration_in_words(glm::length(to_earth_m) / astro::light_m_s))});
    if (const auto magnitude = magnitude_of(body, -state.position_m, to_earth_m))
      facts.push_back({"Brightness", small_brightness_in_words(body, *magnitude)});
    if (const auto law = comet_law(body); law && Comet(*law, state).is_active())
      facts.push_back({"Tail", fmt::format("Roughly {}, judging by its brightness",
                                           length_in_words(Comet(*law, state).tail_m, 1))});
    facts.push_back({"Speed round the Sun",
                     fmt::format("{} a second", length_in_words(glm::length(state.velocity_m_s)))});
  }
  if (body.radii_m || (body.magnitude && body.type != assets::SmallBody::Type::comet))
    facts.push_back({"Width", small_width_in_words(body)});
  if (!is_craft && !body.course.orbits.empty()) add_orbit_facts(body, time.tdb_days, facts);
  if (body.turn_days) facts.push_back({"One turn", duration_in_words(*body.turn_days * astro::day_s)});
  if (body.name != body.designation.whole) facts.push_back({"In catalogues", body.designation.whole});
  // A warning is the most telling fact.
  facts.insert(is_trusted(body, time.tdb_days) && body.exists_at(time.tdb_days) ? facts.end() : facts.begin(),
               {"Position", position_in_words(body, time.tdb_days)});
  return sheet;
}

}  // namespace orrery::sky
