#include "server/astro/conic.hpp"

#include <cmath>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "server/astro/units.hpp"

namespace orrery::astro {
namespace {

constexpr double sun_gm_m3_s2 = 1.32712440041e20;

TEST(Conic, FollowsNewtonsLawOnBothSidesOfAParabola) {
  for (const double e : {0.995, 1 - 1e-9, 1.0, 1 + 1e-9, 1.2, 6.14}) {
    const Conic conic{
        .periapsis_days = 100, .periapsis_m = 0.3 * au_m, .eccentricity = e, .gm_m3_s2 = sun_gm_m3_s2};
    for (const double step_s : {-600.0, 600.0}) {
      // Leapfrog steps from the periapsis, for 100 days.
      glm::dvec3 at_m(conic.periapsis_m, 0, 0);
      glm::dvec3 velocity_m_s(0, std::sqrt(sun_gm_m3_s2 * (1 + e) / conic.periapsis_m), 0);
      for (int step = 0; step < 14400; ++step) {
        at_m += velocity_m_s * (step_s / 2);
        velocity_m_s -= at_m * (sun_gm_m3_s2 * step_s / std::pow(glm::length(at_m), 3));
        at_m += velocity_m_s * (step_s / 2);
      }
      const double days = 100 + 14400 * step_s / day_s;
      EXPECT_LT(glm::distance(state(conic, days).position_m, at_m), 1e-5 * au_m) << e;
      EXPECT_LT(glm::distance(state(conic, days).velocity_m_s, velocity_m_s), 0.2) << e;
      EXPECT_LT(glm::distance(position_at_anomaly_m(conic, true_anomaly_rad(conic, days)), at_m),
                1e-5 * au_m);
      EXPECT_NEAR(true_anomaly_at_distance_rad(conic, glm::length(at_m)),
                  std::abs(std::atan2(at_m.y, at_m.x)), 1e-5);
    }
  }
}

TEST(Conic, KeepsItsEnergyAndGoesOnForThousandsOfYears) {
  for (const double e : {0.999999, 1.0, 1.000001, 3.4, 100.0}) {
    const Conic conic{.periapsis_m = 0.005 * au_m, .eccentricity = e, .gm_m3_s2 = sun_gm_m3_s2};
    for (int days = 1; days < 5'000'000; days *= 3) {
      const auto [position_m, velocity_m_s] = state(conic, days);
      const double by_energy =
          std::sqrt(sun_gm_m3_s2 * (2 / glm::length(position_m) + (e - 1) / conic.periapsis_m));
      EXPECT_NEAR(glm::length(velocity_m_s) / by_energy, 1, 1e-7) << e << " " << days;
      const glm::dvec3 moved_m = state(conic, days * 1.0001).position_m - position_m;
      EXPECT_NEAR(glm::length(moved_m) / (days * 1e-4 * day_s) / by_energy, 1, 1e-3) << e << " " << days;
    }
  }
}

}  // namespace
}  // namespace orrery::astro
