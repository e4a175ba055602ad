#include <cmath>
#include <optional>

#include <fmt/format.h>

#include "server/assets/files.hpp"
#include "server/assets/satellites/element_sets.hpp"
#include "server/assets/scanning.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

/// One of a set's two lines. Columns count from 1, as the format's description has them.
class ElementLine {
 public:
  ElementLine(std::string_view text, std::size_t number, const std::string& source)
      : text_(text), number_(number), source_(source) {
    // Some programs leave the check digit out.
    if (text.size() != 69 && text.size() != 68)
      refuse_line(
          fmt::format("has {} characters, but a line of a TLE has 69, with all its spaces", text.size()));
    int sum = 0;
    for (const char c : text.substr(0, 68)) sum += c == '-' ? 1 : c >= '0' && c <= '9' ? c - '0' : 0;
    if (text.size() == 69 && text[68] - '0' != sum % 10)
      refuse_line(fmt::format("is damaged: its check digit should be {}", sum % 10));
  }

  std::string place() const { return fmt::format("line {}", number_); }
  [[noreturn]] void refuse_line(std::string_view reason) const { refuse(source_, place(), reason); }
  std::string_view columns(std::size_t first, std::size_t last) const {
    return trim(text_.substr(first - 1, last - first + 1));
  }

  double number(std::size_t first, std::size_t last) const {
    const auto value = number_in(columns(first, last));
    if (!value) refuse_line(fmt::format("needs a number in columns {} to {}", first, last));
    return *value;
  }

  /// Past 99,999 it starts with a letter, other than I and O.
  int catalogue_number() const {
    const std::size_t letter = std::string_view("ABCDEFGHJKLMNPQRSTUVWXYZ").find(text_[2]);
    const bool is_plain = letter == std::string_view::npos;
    if (!is_digits(columns(is_plain ? 3 : 4, 7))) refuse_line("needs a catalogue number in columns 3 to 7");
    return static_cast<int>(is_plain ? number(3, 7) : static_cast<double>(letter + 10) * 1e4 + number(4, 7));
  }

 private:
  std::string_view text_;
  std::size_t number_;
  const std::string& source_;
};

int full_year(double two_digits) { return static_cast<int>(two_digits) + (two_digits < 57 ? 2000 : 1900); }

ElementSet set_from(std::string_view name, const ElementLine& first, const ElementLine& second) {
  ElementSet set{first.catalogue_number(), std::string(name.substr(name.starts_with("0 ") ? 2 : 0))};
  if (second.catalogue_number() != set.number)
    second.refuse_line("is of another satellite than the line before it");
  if (const std::string_view launch = first.columns(10, 17);
      launch.size() > 5 && is_digits(launch.substr(0, 5)))
    set.launch = fmt::format("{}-{}", full_year(first.number(10, 11)), launch.substr(2));
  const double day = first.number(21, 32);
  if (day < 0 || day >= 368) first.refuse_line("needs a day of the year in columns 21 to 32");
  set.elements = {
      .epoch_utc_days =
          astro::utc_days_from_civil({full_year(first.number(19, 20))}, astro::Calendar::gregorian) + day - 1,
      .revolutions_a_day = second.number(53, 63),
      .eccentricity = second.number(27, 33) / 1e7,
      .inclination_rad = second.number(9, 16) * astro::degree,
      .node_rad = second.number(18, 25) * astro::degree,
      .perigee_rad = second.number(35, 42) * astro::degree,
      .anomaly_rad = second.number(44, 51) * astro::degree,
      .drag =
          first.columns(54, 61).empty() ? 0 : first.number(54, 59) * std::pow(10, first.number(60, 61) - 5)};
  return set;
}

/// Such a line cut short is still meant as one, and not as a name.
bool is_element_line(std::string_view line, char which) {
  return line.size() > 6 && line[0] == which && line[1] == ' ' &&
         (line.size() > 30 || is_digits(line.substr(3, 4)));
}

}  // namespace

std::vector<ElementSet> read_two_line_sets(std::string_view text, const std::string& source) {
  std::vector<ElementSet> sets;
  std::string_view name;
  std::size_t name_line = 0;
  std::optional<ElementLine> first;
  std::size_t number = 0;
  const auto refuse_name = [&] {
    refuse(source, fmt::format("line {}", name_line), "is not followed by the two lines of a TLE");
  };
  for (const std::string_view untrimmed : lines_in(text)) {
    const std::string_view line = trim(untrimmed);
    ++number;
    if (line.empty() || line.starts_with('#')) continue;
    if (is_element_line(line, '2')) {
      const ElementLine second(line, number, source);
      if (!first) second.refuse_line("is the second line of a TLE, but the first is missing");
      add_element_set(sets, set_from(name, *first, second), source, second.place());
      first.reset();
      name = {};
    } else if (first) {
      refuse(source, fmt::format("line {}", number), "should be the second line of a TLE");
    } else if (is_element_line(line, '1')) {
      first.emplace(line, number, source);
    } else {
      // A title may stand above the first.
      if (!name.empty() && !sets.empty()) refuse_name();
      name = line;
      name_line = number;
    }
  }
  if (first) first->refuse_line("is the first line of a TLE, but the file ends before the second");
  if (!name.empty() && !sets.empty()) refuse_name();
  return sets;
}

}  // namespace orrery::assets
