#include "server/assets/dates.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

constexpr Range julian_dates{1e5, 5e6};  // A modified Julian date, a common slip, falls below it.

/// The numbers in a date, with a month's name as one of them. None if it has other words.
std::vector<double> date_numbers(const std::string& text) {
  constexpr std::string_view months = "jan feb mar apr may jun jul aug sep oct nov dec ";
  constexpr auto passed_over =
      std::to_array<std::string_view>({"a", "d", "jd", "t", "tdb", "tt", "ut", "utc", "z"});
  std::vector<double> numbers;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = std::string_view(text).substr(at);
    const std::string_view word = rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    if (rest[0] >= '0' && rest[0] <= '9') {
      at = std::from_chars(rest.begin(), rest.end(), numbers.emplace_back()).ptr - text.data();
    } else if (word.empty()) {
      if (std::string_view(" -/:.(=),").find(rest[0]) == std::string_view::npos) return {};
      ++at;
    } else {
      const std::size_t month = word.size() < 3 ? std::string_view::npos : months.find(word.substr(0, 3));
      if (month != std::string_view::npos) {
        numbers.push_back(static_cast<double>(month) / 4 + 1);
      } else if (std::ranges::count(passed_over, word) == 0) {
        return {};
      }
      at += word.size();
    }
  }
  return numbers;
}

}  // namespace

std::optional<double> as_julian_date(std::string_view text) {
  std::vector<double> numbers = date_numbers(lower_case(std::string(text)));
  if (numbers.empty() || text.starts_with('-')) return std::nullopt;
  if (numbers.size() == 1 || numbers[0] >= julian_dates.lowest) return numbers[0];
  if (numbers.size() < 3 || numbers.size() > 6) return std::nullopt;
  numbers.resize(6);
  const auto year = static_cast<int>(numbers[0]);
  const auto month = static_cast<int>(std::min(numbers[1], 13.0));
  const double day = numbers[2];
  if (year != numbers[0] || year < 100 || month != numbers[1] || month < 1 || month > 12 || day < 1 ||
      numbers[3] > 24 || numbers[4] >= 60 || numbers[5] >= 61)
    return std::nullopt;
  const double day_part = day - 1 + (numbers[3] + (numbers[4] + numbers[5] / 60) / 60) / 24;
  const auto days_in = [&](astro::Calendar calendar) {
    return astro::utc_days_from_civil({year, month, 1}, calendar) + day_part;
  };
  const astro::Calendar calendar = astro::calendar_in_use(days_in(astro::Calendar::gregorian));
  if (day >= astro::days_in_month(year, month, calendar) + 1) return std::nullopt;
  return astro::j2000_jd + days_in(calendar);
}

double read_julian_date(const Field& field) {
  if (!field.is_text()) return field.number(julian_dates);
  const auto date = as_julian_date(field.text());
  if (!date || *date < julian_dates.lowest || *date > julian_dates.highest) {
    field.refuse("must be a Julian date such as 2446470.96, or a date such as 1986-Feb-09.46");
  }
  return *date;
}

}  // namespace orrery::assets
