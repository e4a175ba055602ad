#include <algorithm>

#include "tests/server/assets/support.hpp"
#include "tests/server/assets/truth.hpp"

namespace orrery::assets {
namespace {

using truth::degrees_between;
using Positions = truth::Test;

double moon_limit_deg(const std::string& moon) { return moon == "mimas" ? 6 : moon == "hyperion" ? 2 : 0.5; }

std::size_t check_moons(std::string_view file) {
  truth::Errors errors;
  for (const auto& row : truth::rows_of(file)) {
    const std::string& name = row.text("moon");
    if (name == "moon" || !library().find_body(name)) continue;
    EXPECT_EQ(library().bodies[body(name).parent].slug, row.text("parent"));
    const glm::dvec3 found_m = astro::position_m(body(name).orbit, row.tdb_days());
    errors.check(name, degrees_between(found_m, row.position_m()), moon_limit_deg(name));
    EXPECT_NEAR(glm::length(found_m) / glm::length(row.position_m()), 1, 0.01) << name;
  }
  return errors.names();
}

TEST_F(Positions, PlanetsAreWithinFiveArcseconds) {
  truth::Errors errors;
  for (const auto& row : truth::rows_of("helio_vectors.csv")) {
    const std::string& name = row.text("body");
    if (name == "moon" || !library().find_body(name)) continue;
    const double miss_m =
        glm::distance(astro::position_m(body(name).orbit, row.tdb_days()), row.position_m());
    errors.check(name, miss_m / glm::length(row.position_m()) / astro::degree * 3600, 5);
  }
  EXPECT_EQ(errors.names(), 9U);
}

TEST_F(Positions, TheMoonIsWithinTenKilometres) {
  truth::Errors errors;
  for (const auto& row : truth::rows_of("moon_vectors.csv")) {
    if (row.text("moon") != "moon") continue;
    errors.check("moon",
                 glm::distance(astro::position_m(body("moon").orbit, row.tdb_days()), row.position_m()) / 1e3,
                 10);
  }
  EXPECT_EQ(errors.names(), 1U);
}

TEST_F(Positions, MoonsAgreeWithHorizons) { EXPECT_EQ(check_moons("moon_vectors.csv"), 22U); }
TEST_F(Positions, MoonsFollowTheFilesTheyWereFittedTo) {
  EXPECT_EQ(check_moons("moon_vectors_swe.csv"), 18U);
}

TEST_F(Positions, TheBeltHoldsRealAsteroids) {
  const std::map<std::string, int> numbers = {{"ceres", 1}, {"pallas", 2}, {"juno", 3}, {"vesta", 4}};
  truth::Errors errors;
  for (const auto& row : truth::rows_of("helio_vectors.csv")) {
    if (!numbers.contains(row.text("body"))) continue;
    const auto& orbit = library().asteroids[numbers.at(row.text("body")) - 1].orbit;
    // Jupiter's pull, which an ellipse leaves out, grows with the years from the elements' epoch.
    const double years = std::abs(row.tdb_days() - orbit.epoch_days) / astro::year_days;
    errors.check(row.text("body"),
                 degrees_between(astro::position_m(orbit, row.tdb_days()), row.position_m()),
                 0.01 + 0.15 * years);
  }
  EXPECT_EQ(errors.names(), 4U);
}

TEST(Belt, TrojansLeadOrFollowJupiter) {
  const glm::dvec3 jupiter_m = astro::position_m(body("jupiter").orbit, 9000);
  int trojans = 0;
  for (const Asteroid& asteroid : library().asteroids) {
    if (!asteroid.trojan) continue;
    ++trojans;
    EXPECT_NEAR(degrees_between(astro::position_m(asteroid.orbit, 9000), jupiter_m), 65, 55);
  }
  EXPECT_EQ(trojans, 497);
  EXPECT_GT(library().asteroids.size(), 2700U);
}

TEST(Orbits, StayPlausibleToTheEndsOfTheClock) {
  for (const Body& moving : library().bodies) {
    for (int days = -2191500; moving.parent >= 0 && days <= 2191500; days += 219150) {
      const auto [position_m, velocity_m_s] = astro::state(moving.orbit, days);
      const double circular_m_s =
          2 * astro::pi * moving.mean_distance_m / (moving.period_days * astro::day_s);
      EXPECT_NEAR(glm::length(position_m) / moving.mean_distance_m, 1, 0.27) << moving.name << days;
      EXPECT_NEAR(glm::length(velocity_m_s) / circular_m_s, 1, 0.31) << moving.name << days;
    }
  }
}

TEST(Orbits, ObeyKeplersThirdLaw) {
  for (const Body& moving : library().bodies) {
    if (moving.parent < 0) continue;
    const double gm = library().bodies[moving.parent].gm_m3_s2 + moving.gm_m3_s2;
    const double kepler_s = 2 * astro::pi * std::sqrt(std::pow(moving.mean_distance_m, 3) / gm);
    EXPECT_NEAR(moving.period_days * astro::day_s / kepler_s, 1, 0.003) << moving.name;
  }
}

}  // namespace
}  // namespace orrery::assets
