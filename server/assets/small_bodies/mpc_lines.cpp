#include <algorithm>
#include <array>
#include <span>

#include <fmt/format.h>

#include "server/assets/dates.hpp"
#include "server/assets/files.hpp"
#include "server/assets/scanning.hpp"
#include "server/assets/small_bodies/dropped.hpp"
#include "server/astro/units.hpp"

// The formats have fixed columns, but lines are read by their words, since pasting often changes the spaces.
namespace orrery::assets {
namespace {

using MpcWords = std::span<const std::string_view>;

struct MpcOrbit {
  std::string name;
  CometaryElements elements;
  std::optional<double> epoch_jd;
  std::optional<double> magnitude;
  std::optional<double> slope;
  bool of_comet = false;
};

/// The first words, if there are so many and all have a decimal point.
template <std::size_t Count>
std::optional<std::array<double, Count>> decimals_at(MpcWords words) {
  std::array<double, Count> numbers{};
  for (std::size_t i = 0; i < Count; ++i) {
    const auto number =
        i < words.size() && words[i].find('.') != std::string_view::npos ? number_in(words[i]) : std::nullopt;
    if (!number) return std::nullopt;
    numbers[i] = *number;
  }
  return numbers;
}

std::string joined(MpcWords words) { return fmt::format("{}", fmt::join(words, " ")); }

/// CK23A030  2024 09 27.7417  0.391417  1.000063  308.4884  21.5595  139.1105  20241012  6.5  3.2  NAME
/// REFERENCE
std::optional<MpcOrbit> as_comet(MpcWords words) {
  // A fragment's letter may stand apart.
  const std::size_t year = words.size() > 1 && !is_digits(words[1]) ? 2 : 1;
  const auto numbers = words.size() > year + 2 ? decimals_at<6>(words.subspan(year + 2)) : std::nullopt;
  if (!numbers || !is_digits(words[year]) || !is_digits(words[year + 1])) return std::nullopt;
  const auto [day, q, e, argument, node, tilt] = *numbers;
  const auto passage_jd = as_julian_date(joined(words.subspan(year, 3)));
  MpcOrbit orbit{.elements = {q, e, tilt, node, argument, passage_jd.value_or(1e9)},
                 .epoch_jd = passage_jd,
                 .of_comet = true};
  MpcWords rest = words.subspan(year + 8);
  if (!rest.empty() && rest[0].size() == 8 && is_digits(rest[0])) {
    orbit.epoch_jd = as_julian_date(
        fmt::format("{} {} {}", rest[0].substr(0, 4), rest[0].substr(4, 2), rest[0].substr(6)));
    rest = rest.subspan(1);
  }
  if (const auto law = decimals_at<2>(rest)) {
    orbit.magnitude = (*law)[0];
    orbit.slope = 2.5 * (*law)[1];
    rest = rest.subspan(2);
  }
  std::size_t count = std::min<std::size_t>(rest.size(), 1);
  while (count < rest.size() && !rest[count].starts_with("MP") && !rest[count - 1].ends_with(')') &&
         rest[count].data() == rest[count - 1].data() + rest[count - 1].size() + 1)
    ++count;
  orbit.name = count == 0 ? std::string(words[0]) : joined(rest.first(count));
  return orbit;
}

/// "K2555" is 5 May 2025: letters stand for the numbers from 10.
bool is_packed_date(std::string_view word) {
  return word.size() == 5 && word[0] >= 'I' && word[0] <= 'L' && is_digits(word.substr(1, 2));
}

std::optional<double> unpacked_jd(std::string_view word) {
  const auto value = [](char c) { return c <= '9' ? c - '0' : c - 'A' + 10; };
  return as_julian_date(
      fmt::format("{}{} {} {}", value(word[0]), word.substr(1, 2), value(word[3]), value(word[4])));
}

/// 00001  3.34  0.15  K2555  M  PERI  NODE  I  E  N  A  ...  RMS  ...  FLAGS  (1) Ceres  20241101
std::optional<MpcOrbit> as_minor_planet(MpcWords words) {
  std::size_t epoch = 1;
  while (epoch < std::min<std::size_t>(words.size(), 4) && !is_packed_date(words[epoch])) ++epoch;
  const auto numbers =
      epoch < 4 && epoch < words.size() ? decimals_at<7>(words.subspan(epoch + 1)) : std::nullopt;
  if (!numbers) return std::nullopt;
  const auto [anomaly, argument, node, tilt, e, motion, axis] = *numbers;
  MpcOrbit orbit{.elements = {0, e, tilt, node, argument},
                 .epoch_jd = unpacked_jd(words[epoch]),
                 .magnitude = number_in(words[1]),
                 .slope = number_in(words[2])};
  orbit.elements.place(axis, anomaly, orbit.epoch_jd.value_or(0));

  MpcWords rest = words.subspan(epoch + 8);
  if (!rest.empty() && rest.back().size() == 8 && is_digits(rest.back())) rest = rest.first(rest.size() - 1);
  const auto residual = std::ranges::find_if(
      rest, [](std::string_view word) { return word.find('.') != std::string_view::npos; });
  const auto flags = std::find_if(residual, rest.end(), [](std::string_view word) {
    return word.size() == 4 && word.find_first_not_of("0123456789ABCDEF") == std::string_view::npos;
  });
  const auto number = std::ranges::find_if(rest, [](std::string_view word) { return word.starts_with('('); });
  orbit.name = joined({number != rest.end() || flags == rest.end() ? number : flags + 1, rest.end()});
  if (orbit.name.empty())
    orbit.name = words[0].substr(std::min(words[0].find_first_not_of('0'), words[0].size()));
  return orbit;
}

std::optional<MpcOrbit> as_mpc_orbit(MpcWords words) {
  auto comet = as_comet(words);
  return comet ? comet : as_minor_planet(words);
}

}  // namespace

bool is_mpc_line(std::string_view line) {
  const auto words = words_in(line);
  const auto orbit = as_mpc_orbit(words);
  // A row of some other table could have the same shape, but hardly a comet's letter too.
  return orbit &&
         (!orbit->of_comet || words[0].find_first_of("ACDIPX") == (is_digits(words[0].substr(0, 4)) ? 4 : 0));
}

std::vector<SmallBody> read_mpc_lines(std::string_view text, const std::filesystem::path& file) {
  std::vector<SmallBody> bodies;
  int number = 0;
  for (const std::string_view line : lines_in(text)) {
    const std::string place = fmt::format("line {}", ++number);
    const auto words = words_in(line);
    if (words.empty() || words[0].starts_with('#') || words[0].starts_with("---")) continue;
    const auto orbit = as_mpc_orbit(words);
    if (!orbit) {
      const bool is_heading = bodies.empty() && std::ranges::count_if(words, [](auto word) {
                                                  return number_in(word).has_value();
                                                }) < 5;
      if (is_heading) continue;
      refuse(file, place,
             "is not a whole orbit in the Minor Planet Center's format for comets or for minor planets");
    }
    if (!orbit->epoch_jd) refuse(file, place, "has a date that does not exist");
    if (const auto fault = orbit->elements.fault()) refuse(file, place, *fault);
    if (bodies.size() == most_dropped_bodies)
      refuse(
          file, place,
          fmt::format("is past the limit of {} orbits: keep only those that you need", most_dropped_bodies));
    SmallBody& body = bodies.emplace_back(small_body_called(orbit->name));
    if (orbit->of_comet && !orbit->name.starts_with("A/")) body.type = SmallBody::Type::comet;
    body.magnitude = orbit->magnitude;
    if (orbit->of_comet == (body.type == SmallBody::Type::comet)) body.slope = orbit->slope;
    body.course.orbits.emplace_back(orbit->elements.conic(), *orbit->epoch_jd - astro::j2000_jd);
  }
  return bodies;
}

}  // namespace orrery::assets
