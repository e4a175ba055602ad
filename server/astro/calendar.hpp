#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Times are UTC days from 2000-01-01 12:00. Every day has 86,400 seconds.
namespace orrery::astro {

/// Links and clocks stay within 6,000 years of 2000.
inline constexpr double furthest_utc_days = 2191500;

enum class Calendar : unsigned char { gregorian, julian };

struct CivilTime {
  int year = 2000;  ///< Astronomical: 0 is 1 BC.
  int month = 1;
  int day = 1;
  double second_of_day = 0;

  bool operator==(const CivilTime&) const = default;
};

/// Julian until 1582-10-04, and Gregorian from the next day, 1582-10-15.
Calendar calendar_in_use(double utc_days);
int days_in_month(int year, int month, Calendar calendar);
double utc_days_from_civil(const CivilTime& time, Calendar calendar);
CivilTime civil_from_utc_days(double utc_days, Calendar calendar);

/// The same day and time so many months on, in the calendar in use, or the month's last day if it is shorter.
double add_months(double utc_days, int months);

double utc_days_from_unix(double unix_s);

/// "2024-04-08T18:42:37Z", rounded to the second. ISO 8601 is always Gregorian, and gives years outside
/// 0 to 9999 a sign and six digits.
std::string iso_text(double utc_days);
/// A date, with an optional time and offset; UTC without one. Beside ISO 8601 it takes what people type for
/// it, such as "2024/4/8 1:42 pm UTC-5" and "8 April 2024, 18:42 UTC". Nothing when it is not a real date.
std::optional<double> read_iso(std::string_view text);
/// "8 April 2024, 18:42 UTC" or "15 June 763 BC (Julian calendar), 12:00 UTC". Seconds are cut off.
/// With another zone's name, give the days that its clocks show.
std::string date_in_words(double days, std::string_view zone = "UTC");

}  // namespace orrery::astro
