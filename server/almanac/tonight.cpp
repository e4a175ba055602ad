#include "server/almanac/tonight.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "server/almanac/events.hpp"
#include "server/almanac/roots.hpp"
#include "server/almanac/sights.hpp"
#include "server/almanac/views.hpp"
#include "server/almanac/words.hpp"

namespace orrery::almanac {
namespace {

/// When the Sun is highest, near a time. At a pole there is no such moment, so it goes by the longitude.
double noon_near(const Watcher& watcher, double utc_days) {
  const double mean_days = utc_days - std::remainder(utc_days + watcher.lookout->longitude_deg / 360, 1);
  return least_between([&](double days) { return -watcher.at(days).true_altitude_deg(sun_target); },
                       mean_days - 0.02, mean_days + 0.02);
}

std::optional<double> time_of(const std::vector<Event>& events, std::string_view kind,
                              std::string_view type = {}) {
  const auto found = std::ranges::find_if(
      events, [&](const Event& event) { return event.kind == kind && event.type == type; });
  return found == events.end() ? std::nullopt : std::optional(found->utc_days);
}

std::string darkness_in_words(const Watcher& watcher, const Tonight& tonight) {
  const auto dusk = time_of(tonight.times, "dusk", "astronomical");
  const auto dawn = time_of(tonight.times, "dawn", "astronomical");
  if (dusk && dawn) {
    return fmt::format("It is dark from {} to {}, which is {}.", clock_time(watcher.zone(), *dusk),
                       clock_time(watcher.zone(), *dawn), span_in_words(*dawn - *dusk));
  }
  const double depth_deg = -watcher.at(tonight.noon_utc_days + 0.5).true_altitude_deg(sun_target);
  if (depth_deg >= 18) return "There is no twilight.";
  return fmt::format("It never gets fully dark: the Sun sinks only {:.0f}° below the horizon.",
                     std::floor(std::max(depth_deg, 1.0)));
}

std::string moon_in_words(const Watcher& watcher, const Tonight& tonight,
                          const std::vector<Event>& moon_times) {
  const auto [from_days, until_days] = std::pair(tonight.night.from_utc_days, tonight.night.until_utc_days);
  const bool up_at_first = watcher.at(from_days).above_horizon_deg(watcher.moon) > 0;
  std::string text =
      fmt::format("{}, {} lit.", phase_in_words(watcher, watcher.from_centre((from_days + until_days) / 2)),
                  share_in_words(std::round(tonight.moon_lit_share * 100) / 100));
  bool stays = true;
  for (const Event& event : moon_times) {
    if (event.utc_days < from_days || event.utc_days > until_days) continue;
    const std::string time = clock_time(watcher.zone(), event.utc_days);
    text +=
        event.kind == "rise" ? fmt::format(" It rises at {}.", time) : fmt::format(" It sets at {}.", time);
    stays = false;
  }
  if (stays) text += up_at_first ? " It is up all night." : " It is below the horizon all night.";
  return text;
}

}  // namespace

Tonight plan_night(const Watcher& watcher, double wall_days) {
  const Lookout& lookout = watcher.lookout.value();
  const double noon = noon_near(watcher, watcher.zone().utc_days(std::floor(wall_days + 0.5)));
  const double next_noon = noon_near(watcher, noon + 1);
  Tonight tonight{.noon_utc_days = noon,
                  .times = find_events(watcher, {noon, next_noon, {"rise", "set", "dusk", "dawn"}})};
  const auto sunset = time_of(tonight.times, "set");
  const auto sunrise = time_of(tonight.times, "rise");
  const bool sun_up_at_noon = watcher.at(noon).above_horizon_deg(sun_target) > 0;
  const bool polar_day = sun_up_at_noon && !sunset;
  tonight.night = {lookout.latitude_deg, lookout.longitude_deg, lookout.height_m,
                   sun_up_at_noon ? sunset.value_or(noon) : noon, sunrise.value_or(next_noon)};
  if (polar_day) {
    tonight.summary = "Polar day: the Sun does not set, so there is no night and no stars are seen.";
  } else if (!sun_up_at_noon && !sunrise) {
    tonight.summary = "Polar night: the Sun does not rise. " + darkness_in_words(watcher, tonight);
  } else if (sunset && sunrise && *sunset < *sunrise) {
    tonight.summary = fmt::format("The Sun is down for {}. {}", span_in_words(*sunrise - *sunset),
                                  darkness_in_words(watcher, tonight));
  } else {
    tonight.summary = (sunrise ? "Polar night ends: the Sun rises again. "
                               : "Polar night begins: the Sun does not rise tomorrow. ") +
                      darkness_in_words(watcher, tonight);
  }

  const auto [from_days, until_days] = std::pair(tonight.night.from_utc_days, tonight.night.until_utc_days);
  // From the rising that brings the Moon into the night, even if that is before noon.
  const bool moon_is_up = watcher.at(from_days).above_horizon_deg(watcher.moon) > 0;
  std::vector<Event> moon_times =
      find_events(watcher, {noon - 0.5, next_noon, {"rise", "set"}, watcher.moon});
  auto first = std::ranges::lower_bound(moon_times, from_days, {}, &Event::utc_days);
  if (first != moon_times.begin() && (moon_is_up || first[-1].utc_days > noon)) --first;
  moon_times.erase(moon_times.begin(), first);
  const auto tomorrow = [&](const Event& event) {
    return event.kind == "rise" && event.utc_days > until_days;
  };
  moon_times.erase(std::ranges::find_if(moon_times, tomorrow), moon_times.end());
  tonight.moon_lit_share = watcher.from_centre((from_days + until_days) / 2).lit_share(watcher.moon);
  tonight.moon = moon_in_words(watcher, tonight, moon_times);
  tonight.times.insert(tonight.times.end(), moon_times.begin(), moon_times.end());
  std::ranges::sort(tonight.times, {}, &Event::utc_days);

  tonight.events = find_events(
      watcher, {noon, next_noon, read_kinds("moon,seasons,planets,eclipses,meteors,jupiter", true, false)});
  if (!polar_day) tonight.sights = rank_sights(watcher, tonight.night);
  const double dark_days = time_of(tonight.times, "dusk", "astronomical").value_or(noon + 0.5);
  tonight.link = sky_link(watcher, dark_days);
  tonight.chart = chart_link(watcher, dark_days);
  return tonight;
}

double present_night_wall_days(const Watcher& watcher, double utc_days) {
  const double noon = noon_near(watcher, utc_days);
  const bool before_sunrise = utc_days < noon && watcher.at(utc_days).above_horizon_deg(sun_target) < 0;
  return watcher.zone().wall_days(before_sunrise ? noon - 1 : noon);
}

}  // namespace orrery::almanac
