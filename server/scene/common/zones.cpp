#include "server/scene/common/zones.hpp"

#include <cstdint>
#include <string>

#include <fmt/core.h>

#include "protocol/error.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"

namespace orrery::scene {

Zone::Zone(std::string_view name)
    : zone_(icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(std::string(name)))) {
  if (*zone_ == icu::TimeZone::getUnknown()) {
    throw protocol::Error("bad_command", fmt::format(R"(No time zone is called "{}".)", name));
  }
}

double Zone::offset_days(double days, bool on_the_wall) const {
  constexpr double day_ms = 1000 * astro::day_s;
  std::int32_t standard_ms = 0;
  std::int32_t summer_ms = 0;
  UErrorCode status = U_ZERO_ERROR;
  zone_->getOffset((days - astro::utc_days_from_unix(0)) * day_ms, static_cast<UBool>(on_the_wall),
                   standard_ms, summer_ms, status);
  return (standard_ms + summer_ms) / day_ms;
}

double Zone::wall_days(double utc_days) const { return utc_days + offset_days(utc_days, false); }
double Zone::utc_days(double wall_days) const { return wall_days - offset_days(wall_days, true); }

}  // namespace orrery::scene
