#include <array>

#include <fmt/core.h>

#include "server/almanac/events/finders.hpp"
#include "server/almanac/rising.hpp"
#include "server/almanac/views.hpp"
#include "server/almanac/words.hpp"
#include "server/sky/wording.hpp"

namespace orrery::almanac {
namespace {

Event daily_event(const Watcher& watcher, const Target& target, std::string_view kind, double utc_days,
                  std::string title) {
  const Bearing bearing = watcher.at(utc_days).bearing(target);
  return {.kind = kind,
          .utc_days = utc_days,
          .title = std::move(title),
          .detail = fmt::format("{}.", sky::capitalised(where_in_words(bearing))),
          .link = horizon_link(watcher, target, utc_days, bearing),
          .subjects = {target},
          .figures = {{"azimuthDeg", bearing.azimuth_deg}, {"altitudeDeg", bearing.altitude_deg}},
          .at_the_sun = target == sun_target};
}

}  // namespace

void find_risings(Hunt& hunt) {
  const Watcher& watcher = hunt.watcher;
  const Target target = hunt.target.value_or(sun_target);
  const std::string name = sky::capitalised(watcher.in_sentence(target));
  const auto title = [&](std::string_view kind) {
    if (target != sun_target && target != watcher.moon) return fmt::format("{} {}s", name, kind);
    return fmt::format("{}{}", name_of(watcher.library, target), kind);
  };
  if (hunt.wants("rise") || hunt.wants("set")) {
    for (const auto [days, rising] :
         risings_and_settings(watcher, target, hunt.from_utc_days, hunt.to_utc_days)) {
      const std::string_view kind = rising ? "rise" : "set";
      hunt.found.push_back(daily_event(watcher, target, kind, days, title(kind)));
    }
  }
  if (!hunt.wants("highest")) return;
  for (const double days : highest_times(watcher, target, hunt.from_utc_days, hunt.to_utc_days))
    hunt.found.push_back(daily_event(watcher, target, "highest", days, fmt::format("{} is highest", name)));
}

void find_twilights(Hunt& hunt) {
  struct Twilight {
    std::string_view type;
    double depth_deg;
    std::string_view sign;
  };
  constexpr auto twilights = std::to_array<Twilight>({{"civil", 6, "only the brightest stars show"},
                                                      {"nautical", 12, "the constellations show"},
                                                      {"astronomical", 18, "the sky is fully dark"}});
  for (const auto& [type, depth_deg, sign] : twilights) {
    for (const auto [days, rising] :
         sun_at_depth(hunt.watcher, depth_deg, hunt.from_utc_days, hunt.to_utc_days)) {
      Event event =
          daily_event(hunt.watcher, sun_target, rising ? "dawn" : "dusk", days,
                      fmt::format("{} twilight {}", sky::capitalised(type), rising ? "begins" : "ends"));
      event.type = type;
      event.detail = fmt::format("The Sun is {}° below the horizon, and {}.", depth_deg, sign);
      event.at_the_sun = false;
      hunt.found.push_back(std::move(event));
    }
  }
}

}  // namespace orrery::almanac
