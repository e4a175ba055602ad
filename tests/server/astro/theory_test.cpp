#include "server/astro/theory.hpp"

#include <future>
#include <vector>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "server/astro/de440.hpp"

namespace orrery::astro {
namespace {

constexpr int theories = static_cast<int>(Theory::moon) + 1;

/// How far a body strays from a straight line in under a second.
double step_m(Theory theory, double days) {
  constexpr double half_step_days = 1.0 / (1U << 18U);
  const glm::dvec3 middle_m = theory_position_m(theory, days);
  return glm::length(theory_position_m(theory, days - half_step_days) - middle_m +
                     (theory_position_m(theory, days + half_step_days) - middle_m));
}

TEST(Theories, TakeNoStepBetweenIntervalsOrAtTheEndsOfDe440) {
  for (int index = 0; index < theories; ++index) {
    // Every body's count of intervals is a multiple of 50, so these dates are all joins.
    for (int part = 0; part <= 50; ++part) {
      const double days = de440_first_days + (de440_last_days - de440_first_days) * part / 50;
      EXPECT_LT(step_m(static_cast<Theory>(index), days), 1) << index << " " << days;
    }
  }
}

TEST(Theories, GiveEveryThreadTheSameAnswers) {
  const auto positions = [](int stride) {
    std::vector<glm::dvec3> found(60);
    for (int n = 0; n < 60; ++n) {
      const int at = n * stride % 60;
      found[at] = theory_position_m(static_cast<Theory>(at % theories), -90000 + 3001.7 * at);
    }
    return found;
  };
  auto first = std::async(std::launch::async, positions, 7);
  auto second = std::async(std::launch::async, positions, 7);
  const auto here = positions(1);
  EXPECT_EQ(first.get(), here);
  EXPECT_EQ(second.get(), here);
}

}  // namespace
}  // namespace orrery::astro
