#include "server/astro/perturbed.hpp"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "server/astro/course.hpp"
#include "server/astro/units.hpp"

namespace orrery::astro {
namespace {

Conic level_orbit(double periapsis_au, double eccentricity) {
  return {.periapsis_days = 100,
          .periapsis_m = periapsis_au * au_m,
          .eccentricity = eccentricity,
          .gm_m3_s2 = sun_gm_m3_s2};
}

TEST(ConicThrough, FindsAnyOrbitAgainFromOneState) {
  for (const double e : {0.0, 0.3, 0.97, 0.999999, 1.0, 1.00006, 6.0}) {
    for (const double days : {-4000.0, 100.0, 130.0}) {
      const Conic orbit = level_orbit(0.6, e);
      const Conic found = conic_through(state(orbit, days), days);
      EXPECT_LT(glm::distance(state(found, 500).position_m, state(orbit, 500).position_m), 100)
          << e << " " << days;
    }
  }
}

TEST(PerturbedOrbit, DoesNotDependOnTheOrderOfAsking) {
  const PerturbedOrbit first(level_orbit(1.3, 0.6), 0);
  const PerturbedOrbit second(level_orbit(1.3, 0.6), 0);
  const glm::dvec3 near_m = first.state(700).position_m;
  const glm::dvec3 far_m = second.state(9000).position_m;
  EXPECT_EQ(second.state(700).position_m, near_m);
  EXPECT_EQ(first.state(9000).position_m, far_m);
  EXPECT_GT(glm::distance(far_m, state(first.osculating(), 9000).position_m), 1e9);
}

TEST(PerturbedOrbit, MovesWithoutAStepPastItsReach) {
  const PerturbedOrbit orbit(level_orbit(20, 0.2), 0);
  const StateVector before = orbit.state(PerturbedOrbit::reach_days - 0.01);
  const glm::dvec3 expected_m = before.position_m + before.velocity_m_s * (0.02 * day_s);
  EXPECT_LT(glm::distance(orbit.state(PerturbedOrbit::reach_days + 0.01).position_m, expected_m), 1e3);
}

TEST(StateTable, FollowsAnOrbitBetweenItsRows) {
  const Conic orbit = level_orbit(1, 0.2);
  StateTable table;
  for (int day = 0; day <= 200; day += 2) table.rows.push_back({1.0 * day, state(orbit, day)});
  EXPECT_LT(glm::distance(table.state(101).position_m, state(orbit, 101).position_m), 3e3);
  EXPECT_EQ(table.state(-5).position_m, table.rows[0].state.position_m);
}

}  // namespace
}  // namespace orrery::astro
