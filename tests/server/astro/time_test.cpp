#include "server/astro/time.hpp"

#include <gtest/gtest.h>

#include "server/astro/calendar.hpp"

namespace orrery::astro {

TEST(TimeScales, CountLeapSeconds) {
  EXPECT_DOUBLE_EQ(tt_minus_utc_s(6209.4999), 68.184);
  EXPECT_DOUBLE_EQ(tt_minus_utc_s(6209.5), 69.184);
  const double from = *read_iso("2000-01-01");
  const double until = *read_iso("2024-01-01");
  EXPECT_EQ(until - from, 8766);
  EXPECT_NEAR((Instant::from_utc(until).tdb_days - Instant::from_utc(from).tdb_days) * 86400, 757382405,
              1e-3);
}

/// Morrison and Stephenson's (2004) table, which Espenak and Meeus fitted.
TEST(TimeScales, FollowTheHistoricRecord) {
  EXPECT_NEAR(tt_minus_utc_s(*read_iso("-0500-01-01")), 17190, 20);
  EXPECT_NEAR(tt_minus_utc_s(*read_iso("1000-01-01")), 1570, 10);
  EXPECT_NEAR(tt_minus_utc_s(*read_iso("1700-01-01")), 9, 1);
  EXPECT_NEAR(tt_minus_utc_s(*read_iso("1900-01-01")), -3, 1);
  EXPECT_NEAR(tt_minus_utc_s(*read_iso("1950-01-01")), 29, 1);
}

TEST(TimeScales, HoldUntil2050AndThenJoinTheForecast) {
  EXPECT_DOUBLE_EQ(tt_minus_utc_s(*read_iso("2049-12-31")), 69.184);
  EXPECT_NEAR(tt_minus_utc_s(*read_iso("2051-01-01")), 69.184, 0.05);
  EXPECT_NEAR(tt_minus_utc_s(*read_iso("2820-01-01")), -20 + 32 * 10 * 10, 0.1);
}

TEST(TimeScales, AreSmoothAndReversibleThroughout) {
  for (int day = -2191000; day < 2191000; day += 97) {
    ASSERT_LT(std::abs(tt_minus_utc_s(day + 1) - tt_minus_utc_s(day)),
              day > -10229 && day < 6210 ? 1.01 : 0.15)
        << day;
    ASSERT_NEAR(Instant::from_tdb(Instant::from_utc(day).tdb_days).utc_days, day, 1e-9);
  }
}

}  // namespace orrery::astro
