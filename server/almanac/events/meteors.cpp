#include <cmath>

#include <fmt/core.h>

#include "server/almanac/events/finders.hpp"
#include "server/almanac/roots.hpp"
#include "server/almanac/views.hpp"
#include "server/almanac/words.hpp"
#include "server/astro/units.hpp"
#include "server/sky/showers.hpp"

namespace orrery::almanac {

void find_showers(Hunt& hunt) {
  constexpr double sidereal_year_days = 365.25636;
  constexpr double sun_at_j2000_deg = 280.46;
  constexpr double fov_deg = 80;
  const Watcher& watcher = hunt.watcher;
  const std::vector<sky::Shower>& showers = sky::all_showers(watcher.library);
  for (int index = 0; index < std::ssize(showers); ++index) {
    const sky::Shower& shower = showers[index];
    const Target radiant{&sky::shower_kind, index};
    const auto past_peak_deg = [&](double days) {
      return shower.past_peak_deg(watcher.library, astro::Instant::from_utc(days));
    };
    const double turn = (shower.peak_deg - sun_at_j2000_deg) / 360;
    const auto year_of = [&](double days) { return days / sidereal_year_days - turn; };
    for (long year = std::lround(std::ceil(year_of(hunt.from_utc_days - 5)));
         static_cast<double>(year) < year_of(hunt.to_utc_days + 5); ++year) {
      const double days =
          zero_near(past_peak_deg, (static_cast<double>(year) + turn) * sidereal_year_days, 1);
      Event event{.kind = "meteor-shower",
                  .utc_days = days,
                  .title = fmt::format("The {} peak", shower.name),
                  .detail = fmt::format("Up to {} meteors an hour under a perfect sky. The Moon is {} lit.",
                                        shower.peak_per_hour,
                                        share_in_words(watcher.from_centre(days).lit_share(watcher.moon))),
                  .link = view_link(watcher, radiant, days, fov_deg),
                  .subjects = {radiant},
                  .figures = {{"perHour", shower.peak_per_hour}}};
      hunt.add_best_stage(event, radiant, fov_deg);
      hunt.found.push_back(std::move(event));
    }
  }
}

}  // namespace orrery::almanac
