#include "server/scene/common/zones.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <filesystem>
#include <optional>

#include <fmt/core.h>

#include "protocol/error.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"

namespace orrery::scene {
namespace {

std::optional<cctz::time_zone> zone_called(std::string_view name) {
  if (name == "UTC") return cctz::utc_time_zone();
  // CCTZ would open any path, and remembers every name that it is asked for.
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '/' || c == '_' || c == '+' || c == '-';
  };
  if (name.starts_with('/') || name.find("//") != std::string_view::npos ||
      !std::ranges::all_of(name, is_plain))
    return std::nullopt;
  std::error_code unreadable;
  cctz::time_zone zone;
  const bool found = is_regular_file(std::filesystem::path("/usr/share/zoneinfo") / name, unreadable) &&
                     cctz::load_time_zone(std::string(name), &zone);
  return found ? std::optional(zone) : std::nullopt;
}

cctz::seconds since_1970(double days) {
  return cctz::seconds(std::llround(std::floor((days - astro::utc_days_from_unix(0)) * astro::day_s + 1e-3)));
}

}  // namespace

Zone::Zone(std::string_view name) {
  const auto zone = zone_called(name);
  if (!zone) throw protocol::Error("bad_command", fmt::format(R"(No time zone is called "{}".)", name));
  zone_ = *zone;
}

bool Zone::exists(std::string_view name) { return zone_called(name).has_value(); }

double Zone::wall_days(double utc_days) const {
  return utc_days + zone_.lookup(cctz::time_point<cctz::seconds>(since_1970(utc_days))).offset / astro::day_s;
}

double Zone::utc_days(double wall_days) const {
  const cctz::seconds wall = since_1970(wall_days);
  const auto found = zone_.lookup(cctz::civil_second(1970) + wall.count());
  const cctz::seconds offset = wall - std::max(found.pre, found.post).time_since_epoch();
  return wall_days - static_cast<double>(offset.count()) / astro::day_s;
}

}  // namespace orrery::scene
