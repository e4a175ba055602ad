#include <algorithm>

#include "tests/server/assets/support.hpp"
#include "tests/server/assets/truth.hpp"

namespace orrery::assets {
namespace {

using truth::degrees_between;
using Positions = truth::BothSources;
using PublishedPositions = truth::Test;
using Limits = std::map<std::string, double>;

// Every limit is within twice the figure in docs/data.md.

double miss_km(const std::string& name, const truth::Row& row) {
  return glm::distance(astro::position_m(body(name).orbit, row.tdb_days()), row.position_m()) / 1e3;
}

double miss_arcsec(const std::string& name, const truth::Row& row) {
  return miss_km(name, row) * 1e3 / glm::length(row.position_m()) / astro::degree * 3600;
}

double limit_of(const std::string& name, const Limits& limits, double otherwise) {
  return limits.contains(name) ? limits.at(name) : otherwise;
}

std::size_t check_moons(const std::vector<truth::Row>& rows) {
  const Limits limits_deg{{"io", 0.025},       {"europa", 0.025}, {"ganymede", 0.025},
                          {"callisto", 0.025}, {"hyperion", 0.4}, {"mimas", 0.2}};
  truth::Errors errors;
  for (const auto& row : rows) {
    const std::string& name = row.text("moon");
    if (name == "moon" || !library().find_body(name)) continue;
    EXPECT_EQ(library().bodies[body(name).parent].slug, row.text("parent"));
    // The whole miss, as an angle at the planet, so that it holds the distance too.
    errors.check(name, miss_arcsec(name, row) / 3600, limit_of(name, limits_deg, 0.1));
  }
  return errors.names();
}

TEST_P(Positions, OfThePlanetsAreJpls) {
  // The published vectors are of the planets' centres, which their moons pull from the barycentres.
  const Limits centres_arcsec{{"jupiter", 0.1}, {"saturn", 0.1}};
  truth::Errors errors;
  for (const auto& row : table("helio_vectors.csv")) {
    const std::string& name = row.text("body");
    if (name == "moon" || !library().find_body(name)) continue;
    errors.check(name, miss_arcsec(name, row), is_baked() ? 0.05 : limit_of(name, centres_arcsec, 0.05));
  }
  EXPECT_EQ(errors.names(), 9U);
}

TEST_P(Positions, OfTheMoonAreJpls) {
  truth::Errors errors;
  for (const auto& row : table("moon_vectors.csv")) {
    if (row.text("moon") == "moon") errors.check("moon", miss_km("moon", row), 0.1);
  }
  EXPECT_EQ(errors.names(), 1U);
}

TEST_P(Positions, OfOtherMoonsAreJpls) { EXPECT_EQ(check_moons(table("moon_vectors.csv")), 22U); }

TEST_P(Positions, OfTheFirstAsteroidsAreJpls) {
  const std::map<std::string, int> numbers = {{"ceres", 1}, {"pallas", 2}, {"juno", 3}, {"vesta", 4}};
  truth::Errors errors;
  for (const auto& row : table("helio_vectors.csv")) {
    if (!numbers.contains(row.text("body"))) continue;
    const auto& orbit = library().asteroids[numbers.at(row.text("body")) - 1].orbit;
    // Jupiter's pull, which an ellipse leaves out, grows with the years from the elements' epoch.
    const double years = std::abs(row.tdb_days() - orbit.epoch_days) / astro::year_days;
    errors.check(row.text("body"),
                 degrees_between(astro::position_m(orbit, row.tdb_days()), row.position_m()),
                 std::min(0.01 + 0.15 * years, 1.5));
  }
  EXPECT_EQ(errors.names(), 4U);
}

INSTANTIATE_TEST_SUITE_P(, Positions, truth::both_sources, [](const auto& info) { return info.param; });

TEST_F(PublishedPositions, OfMoonsFollowTheFilesTheyWereFittedTo) {
  EXPECT_EQ(check_moons(truth::rows_of("moon_vectors_swe.csv")), 18U);
}

TEST(Orbits, StayCloseToJplsBeyondDe440) {
  const Limits limits_arcsec{{"mercury", 0.3}, {"venus", 0.3}, {"earth", 0.3},
                             {"uranus", 8},    {"neptune", 8}, {"pluto", 800}};
  truth::Errors errors;
  for (const auto& row : truth::rows_of("far_vectors.csv", truth::baked_folder)) {
    const std::string& name = row.text("body");
    errors.check(name, miss_arcsec(name, row), limit_of(name, limits_arcsec, 2));
  }
  EXPECT_EQ(errors.names(), 10U);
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
