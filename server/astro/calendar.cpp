#include "server/astro/calendar.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <regex>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "server/astro/units.hpp"

namespace orrery::astro {
namespace {

constexpr double unix_days_at_j2000 = 10957.5;
constexpr double gregorian_reform_utc_days = -152384.5;
/// Days from the Julian calendar's 1 March of the year 0 to 1970-01-01.
constexpr double julian_march_epoch_days = 719470;

constexpr auto month_names =
    std::to_array<std::string_view>({"January", "February", "March", "April", "May", "June", "July", "August",
                                     "September", "October", "November", "December"});

/// Years that start in March put the leap day last, and their months repeat every 153 days.
double unix_day_from_julian(int year, int month, int day) {
  const int months_from_march = (month + 9) % 12;
  const int day_of_year = (153 * months_from_march + 2) / 5 + day - 1;
  return std::floor(year_days * (month <= 2 ? year - 1 : year)) + day_of_year - julian_march_epoch_days;
}

CivilTime julian_from_unix_day(double unix_day) {
  const double days = unix_day + julian_march_epoch_days;
  const int year = static_cast<int>(std::floor((days + 0.75) / year_days));
  const int day_of_year = static_cast<int>(days - std::floor(year_days * year));
  const int months_from_march = (5 * day_of_year + 2) / 153;
  return {months_from_march >= 10 ? year + 1 : year, (months_from_march + 2) % 12 + 1,
          day_of_year - (153 * months_from_march + 2) / 5 + 1};
}

/// Rounding the whole before splitting it keeps any field from reading 60.
CivilTime civil_to_the_second(double utc_days, Calendar calendar) {
  CivilTime time = civil_from_utc_days(utc_days + 0.5 / day_s, calendar);
  time.second_of_day = std::floor(time.second_of_day);
  return time;
}

/// Puts a date whose month is a word into figures, and leaves the time after it as it is.
std::string with_month_in_figures(const std::string& text) {
  struct Form {
    std::regex pattern;
    int year;
    int month;
    int day;
  };
  static const auto forms = std::to_array<Form>(
      {{std::regex(R"((\d\d?)(?:st|nd|rd|th)?[- ]([A-Za-z]{3,9})\.?,?[- ](\d{4})(.*))"), 3, 2, 1},
       {std::regex(R"(([A-Za-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})(.*))"), 3, 1, 2},
       {std::regex(R"((\d{4})[- ]([A-Za-z]{3,9})[- ](\d\d?)(.*))"), 1, 2, 3}});
  for (const Form& form : forms) {
    std::smatch parts;
    // Earlier dates in words are mostly Julian, and sometimes not.
    if (!std::regex_match(text, parts, form.pattern) || std::stoi(parts[form.year]) < 1583) continue;
    const auto* month = std::ranges::find_if(
        month_names, [&](std::string_view name) { return boost::istarts_with(name, parts.str(form.month)); });
    return fmt::format("{}-{}-{}{}", parts.str(form.year), month - month_names.begin() + 1,
                       parts.str(form.day), parts.str(4));
  }
  return text;
}

}  // namespace

Calendar calendar_in_use(double utc_days) {
  return utc_days < gregorian_reform_utc_days ? Calendar::julian : Calendar::gregorian;
}

int days_in_month(int year, int month, Calendar calendar) {
  return static_cast<int>(utc_days_from_civil({year + month / 12, month % 12 + 1, 1}, calendar) -
                          utc_days_from_civil({year, month, 1}, calendar));
}

double utc_days_from_civil(const CivilTime& time, Calendar calendar) {
  const std::chrono::sys_days gregorian = std::chrono::year(time.year) / time.month / time.day;
  const double unix_day = calendar == Calendar::julian
                              ? unix_day_from_julian(time.year, time.month, time.day)
                              : static_cast<double>(gregorian.time_since_epoch().count());
  return unix_day - unix_days_at_j2000 + time.second_of_day / day_s;
}

CivilTime civil_from_utc_days(double utc_days, Calendar calendar) {
  const double midnight = std::floor(utc_days + 0.5) - 0.5;
  const double unix_day = midnight + unix_days_at_j2000;
  CivilTime time;
  if (calendar == Calendar::julian) {
    time = julian_from_unix_day(unix_day);
  } else {
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(std::lround(unix_day)))};
    time = {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
            static_cast<int>(static_cast<unsigned>(date.day()))};
  }
  time.second_of_day = std::max(0.0, (utc_days - midnight) * day_s);
  return time;
}

double add_months(double utc_days, int months) {
  CivilTime time = civil_from_utc_days(utc_days, calendar_in_use(utc_days));
  const int from_january = time.month - 1 + months;
  const int years = static_cast<int>(std::floor(from_january / 12.0));
  time.year += years;
  time.month = from_january - 12 * years + 1;
  const Calendar calendar = calendar_in_use(utc_days_from_civil(time, Calendar::gregorian));
  time.day = std::min(time.day, days_in_month(time.year, time.month, calendar));
  return utc_days_from_civil(time, calendar);
}

double utc_days_from_unix(double unix_s) { return (unix_s - unix_days_at_j2000 * day_s) / day_s; }

std::string iso_text(double utc_days) {
  const CivilTime time = civil_to_the_second(utc_days, Calendar::gregorian);
  const int second = static_cast<int>(time.second_of_day);
  const std::string year = time.year >= 0 && time.year <= 9999 ? fmt::format("{:04}", time.year)
                                                               : fmt::format("{:+07}", time.year);
  return fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}Z", year, time.month, time.day, second / 3600,
                     second / 60 % 60, second % 60);
}

std::optional<double> read_iso(std::string_view text) {
  // A query string turns the plus of a zone into a space.
  static const std::regex pattern(
      R"(([+-]?\d{4,6})[-/](\d\d?)[-/](\d\d?))"
      R"((?:(?:T|_|,? +(?:at )?)(\d\d?):(\d\d)(?::(\d\d(?:\.\d{1,18})?))?(?: ?([ap])m)?)"
      R"((?: ?(?:UTC?|GMT))?(?: ?([-+ ])(\d\d?)(?::?(\d\d))?)?)? ?(?:Z|UTC?|GMT)?)",
      std::regex::icase);
  constexpr std::size_t longest_bytes = 80;
  if (text.size() > longest_bytes) return std::nullopt;
  std::string plain(text);
  for (const char* minus : {"−", "–", "‑"}) boost::replace_all(plain, minus, "-");
  for (const char* space : {"\u00a0", "\u202f"}) boost::replace_all(plain, space, " ");
  plain = with_month_in_figures(plain);
  std::smatch parts;
  if (!std::regex_match(plain, parts, pattern)) return std::nullopt;
  const auto field = [&](int index) { return parts[index].matched ? std::stod(parts[index]) : 0.0; };

  double hour = field(4);
  if (parts[7].matched) {
    if (hour < 1 || hour > 12) return std::nullopt;
    hour = std::fmod(hour, 12) + (boost::iequals(parts.str(7), "p") ? 12 : 0);
  }
  const CivilTime time{static_cast<int>(field(1)), static_cast<int>(field(2)), static_cast<int>(field(3)),
                       hour * 3600 + field(5) * 60 + field(6)};
  const bool real_date = std::abs(time.year) < 30000 && time.month >= 1 && time.month <= 12 &&
                         time.day >= 1 &&
                         time.day <= days_in_month(time.year, time.month, Calendar::gregorian);
  const bool real_time = (field(4) < 24 || time.second_of_day == day_s) && field(5) < 60 && field(6) < 61;
  if (!real_date || !real_time || field(9) > 23 || field(10) > 59) return std::nullopt;
  const double zone_s = (parts[8] == "-" ? -1 : 1) * (field(9) * 3600 + field(10) * 60);
  return utc_days_from_civil(time, Calendar::gregorian) - zone_s / day_s;
}

std::string date_in_words(double days, std::string_view zone) {
  const Calendar calendar = calendar_in_use(days + 0.5 / day_s);
  const CivilTime time = civil_to_the_second(days, calendar);
  const int minute = static_cast<int>(time.second_of_day) / 60;
  return fmt::format("{} {} {}{}{}, {:02}:{:02} {}", time.day, month_names.at(time.month - 1),
                     time.year > 0 ? time.year : 1 - time.year, time.year > 0 ? "" : " BC",
                     calendar == Calendar::julian ? " (Julian calendar)" : "", minute / 60, minute % 60,
                     zone);
}

}  // namespace orrery::astro
