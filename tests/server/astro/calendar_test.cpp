#include "server/astro/calendar.hpp"

#include <random>

#include <gtest/gtest.h>

namespace orrery::astro {

TEST(Calendar, CountsYearsBeforeChristAstronomically) {
  const double eclipse = utc_days_from_civil({-762, 6, 15, 43200}, Calendar::julian);
  EXPECT_EQ(eclipse, 1442903.0 - 2451545.0);
  EXPECT_EQ(iso_text(eclipse), "-000762-06-07T12:00:00Z");
  EXPECT_EQ(date_in_words(eclipse), "15 June 763 BC (Julian calendar), 12:00 UTC");
}

TEST(Calendar, SkipsTenDaysIn1582) {
  EXPECT_EQ(date_in_words(-152385), "4 October 1582 (Julian calendar), 12:00 UTC");
  EXPECT_EQ(date_in_words(-152384), "15 October 1582, 12:00 UTC");
}

TEST(Calendar, NeverPrintsSixty) {
  const auto at = [](double second) {
    return utc_days_from_civil({2024, 12, 31, second}, Calendar::gregorian);
  };
  EXPECT_EQ(iso_text(at(13 * 3600 - 0.3)), "2024-12-31T13:00:00Z");
  EXPECT_EQ(date_in_words(at(13 * 3600 - 0.3)), "31 December 2024, 13:00 UTC");
  EXPECT_EQ(iso_text(at(86399.7)), "2025-01-01T00:00:00Z");
}

TEST(Calendar, HasEachOnesLeapYears) {
  EXPECT_EQ(days_in_month(1900, 2, Calendar::gregorian), 28);
  EXPECT_EQ(days_in_month(1900, 2, Calendar::julian), 29);
  EXPECT_EQ(days_in_month(2000, 2, Calendar::gregorian), 29);
  EXPECT_EQ(days_in_month(-4, 2, Calendar::julian), 29);
  EXPECT_EQ(days_in_month(-5, 12, Calendar::julian), 31);
}

TEST(Calendar, AddsMonthsWithoutSpillingOver) {
  const auto later = [](std::string_view date, int months) {
    return iso_text(add_months(*read_iso(date), months));
  };
  EXPECT_EQ(later("2024-01-31T08:30Z", 1), "2024-02-29T08:30:00Z");
  EXPECT_EQ(later("2024-02-29", 12), "2025-02-28T00:00:00Z");
  EXPECT_EQ(later("2024-01-15", -1), "2023-12-15T00:00:00Z");
  EXPECT_EQ(date_in_words(add_months(-152384, -1)), "15 September 1582 (Julian calendar), 12:00 UTC");
}

TEST(Calendar, ReadsIsoAsPeopleWriteIt) {
  for (const char* text :
       {"2000-01-01T18:00:00Z", "2000-01-01t18:00z", "2000-01-01 18:00", "2000-01-01T19:30+01:30",
        "2000-01-01T19:00 01:00", "2000-01-01T13:00:00.000-0500", "+002000-01-01T18:00"}) {
    EXPECT_NEAR(read_iso(text).value_or(-1), 0.25, 1e-12) << text;
  }
  EXPECT_EQ(read_iso("2000-01-02"), 0.5);
  for (const char* text :
       {"2023-02-29", "2024-13-01", "2024-04-08T25:00", "2024-04-08T12:60", "8/4/2024", ""}) {
    EXPECT_EQ(read_iso(text), std::nullopt) << text;
  }
}

TEST(Calendar, KnowsTheUnixEpoch) { EXPECT_EQ(utc_days_from_unix(946728000), 0); }

TEST(Calendar, EveryDateComesBack) {
  std::mt19937 random(1582);
  std::uniform_int_distribution<int> days(-2191499, 2191499);
  for (int round = 0; round < 2000; ++round) {
    const double utc_days = days(random) + 0.25;
    for (const Calendar calendar : {Calendar::gregorian, Calendar::julian}) {
      ASSERT_EQ(utc_days_from_civil(civil_from_utc_days(utc_days, calendar), calendar), utc_days);
    }
    ASSERT_EQ(read_iso(iso_text(utc_days)), utc_days);
  }
}

}  // namespace orrery::astro
