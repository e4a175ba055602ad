#include "server/almanac/words.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"
#include "server/sky/wording.hpp"

namespace orrery::almanac {
namespace {

/// Old local mean times have seconds too, which ISO 8601 cannot write.
long offset_minutes(const scene::Zone& zone, double utc_days) {
  return std::lround((zone.wall_days(utc_days) - utc_days) * 1440);
}

}  // namespace

std::string_view compass_point(double azimuth_deg) {
  constexpr auto points = std::to_array<std::string_view>(
      {"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"});
  return points.at(static_cast<std::size_t>(std::lround(azimuth_deg / 45)) % points.size());
}

std::string where_in_words(const Bearing& bearing) {
  if (bearing.altitude_deg < -0.5) return "below the horizon";
  if (bearing.altitude_deg > 80) return "almost overhead";
  const std::string_view point = compass_point(bearing.azimuth_deg);
  if (bearing.altitude_deg <= 0.5) return fmt::format("on the horizon in the {}", point);
  return fmt::format("{:.0f}° up in the {}", bearing.altitude_deg, point);
}

std::string angle_in_words(double degrees) {
  if (degrees >= 1) return sky::number_in_words(degrees, 2) + "°";
  if (degrees >= 2.0 / 60) return sky::number_in_words(degrees * 60, degrees < 0.4 ? 2 : 3) + "′";
  return sky::number_in_words(degrees * 3600, degrees < 10.0 / 3600 ? 2 : 3) + "″";
}

std::string span_in_words(double days) {
  const auto in_two = [](double small, std::string_view large_unit, std::string_view small_unit) {
    const double rest = std::fmod(small, 60);
    if (small < 60) return sky::count_in_words(rest, small_unit);
    const std::string large = sky::count_in_words((small - rest) / 60, large_unit);
    return rest > 0 ? fmt::format("{} {}", large, sky::count_in_words(rest, small_unit)) : large;
  };
  const double seconds = std::round(days * astro::day_s);
  return seconds < 900 ? in_two(seconds, "minute", "second")
                       : in_two(std::round(seconds / 60), "hour", "minute");
}

std::string share_in_words(double share) {
  if (share >= 1) return "100%";
  if (share > 0.99 || share < 0.01) return fmt::format("{:.1f}%", std::min(share * 100, 99.9));
  return fmt::format("{:.0f}%", share * 100);
}

std::string_view phase_in_words(const Watcher& watcher, const Moment& moment) {
  constexpr auto names =
      std::to_array<std::string_view>({"New Moon", "Waxing crescent", "First quarter", "Waxing gibbous",
                                       "Full Moon", "Waning gibbous", "Last quarter", "Waning crescent"});
  const double quarters = std::fmod(
      (moment.longitude_rad(watcher.moon) - moment.longitude_rad(sun_target)) * 2 / astro::pi + 8, 4);
  // A principal phase keeps its name for half a day either side.
  const bool principal = std::abs(quarters - std::round(quarters)) < 0.07;
  return names.at(
      static_cast<std::size_t>(principal ? 2 * std::round(quarters) : 2 * std::floor(quarters) + 1) % 8);
}

std::string local_iso(const scene::Zone& zone, double utc_days) {
  const long minutes = offset_minutes(zone, utc_days);
  std::string text = astro::iso_text(utc_days + static_cast<double>(minutes) / 1440);
  text.pop_back();
  return fmt::format("{}{}{:02}:{:02}", text, minutes < 0 ? '-' : '+', std::abs(minutes) / 60,
                     std::abs(minutes) % 60);
}

std::string clock_time(const scene::Zone& zone, double utc_days) {
  const std::string text = local_iso(zone, utc_days + 30 / astro::day_s);
  return text.substr(text.find('T') + 1, 5);
}

std::string zone_in_words(const scene::Zone& zone, double utc_days) {
  const long minutes = offset_minutes(zone, utc_days);
  std::string offset = "UTC";
  if (minutes != 0) offset += fmt::format("{}{}", minutes < 0 ? "−" : "+", std::abs(minutes) / 60);
  if (minutes % 60 != 0) offset += fmt::format(":{:02}", std::abs(minutes) % 60);
  const std::string name = zone.name();
  return name == "UTC" || name.starts_with("Etc/") ? offset : fmt::format("{}, {}", name, offset);
}

}  // namespace orrery::almanac
