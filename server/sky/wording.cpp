#include "server/sky/wording.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include <fmt/format.h>

#include "protocol/link.hpp"
#include "protocol/text.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"

namespace orrery::sky {

std::string number_in_words(double value, int digits) {
  if (!(value > 0)) return "0";
  const int decimals = digits - 1 - static_cast<int>(std::floor(std::log10(value)));
  const double step = std::pow(10.0, -decimals);
  const double rounded = std::round(value / step) * step;
  for (const auto& [size, word] : {std::pair{1e12, " trillion"}, {1e9, " billion"}, {1e6, " million"}}) {
    if (rounded >= size) return number_in_words(rounded / size, digits) + word;
  }
  return rounded >= 1000 ? protocol::with_thousands(rounded)
                         : protocol::write_number(rounded, std::max(decimals, 0));
}

std::string count_in_words(double value, std::string_view unit, int digits) {
  const std::string number = number_in_words(value, digits);
  return fmt::format("{} {}{}", number, unit, number == "1" ? "" : "s");
}

std::string length_in_words(double metres, int digits) {
  if (metres < 999.5) return number_in_words(metres, digits) + " m";
  if (metres < astro::light_year_m / 10) return number_in_words(metres / 1e3, digits) + " km";
  return count_in_words(metres / astro::light_year_m, "light year", digits);
}

std::string duration_in_words(double seconds) {
  if (seconds < 90) return count_in_words(seconds, "second");
  if (seconds < 5400) return count_in_words(seconds / 60, "minute", 2);
  if (seconds < 2 * astro::day_s) {
    const double minutes = std::round(seconds / 60);
    const double over = std::fmod(minutes, 60);
    const std::string hours = count_in_words((minutes - over) / 60, "hour");
    return over > 0 ? fmt::format("{} {}", hours, count_in_words(over, "minute")) : hours;
  }
  const double days = seconds / astro::day_s;
  return days < 2 * astro::year_days ? count_in_words(days, "day")
                                     : count_in_words(days / astro::year_days, "year");
}

std::string ratio_in_words(double ratio, std::string_view whose) {
  if (ratio >= 0.995) return fmt::format("{} times {}", number_in_words(ratio), whose);
  if (ratio >= 1e-3) return fmt::format("{}% of {}", number_in_words(ratio * 100, 2), whose);
  return fmt::format("1 part in {} of {}", number_in_words(1 / ratio, 2), whose);
}

std::string rough_length(double metres) {
  struct Unit {
    std::string_view name;
    double size_m;
    double from_m;
  };
  static constexpr auto units =
      std::to_array<Unit>({{"light years", astro::light_year_m, 0.1 * astro::light_year_m},
                           {"billion km", 1e12, 1e12},
                           {"million km", 1e9, 1e9},
                           {"km", 1e3, 1e3},
                           {"m", 1, -1}});
  const Unit& unit = *std::ranges::find_if(units, [&](const Unit& row) { return metres >= row.from_m; });
  const double count = metres / unit.size_m;
  return fmt::format("{} {}", count < 10 ? protocol::write_number(count, 1) : protocol::with_thousands(count),
                     unit.name);
}

std::string name_in_sentence(const assets::Body& body) {
  return body.name == "Sun" || body.name == "Earth" || body.name == "Moon" ? "the " + body.name : body.name;
}

std::string day_in_words(double utc_days) {
  const std::string date = astro::date_in_words(utc_days);
  return date.substr(0, date.rfind(','));
}

std::string capitalised(std::string_view text) {
  std::string result(text);
  if (!result.empty()) result[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(result[0])));
  return result;
}

}  // namespace orrery::sky
