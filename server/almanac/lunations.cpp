#include "server/almanac/lunations.hpp"

#include <cmath>

#include "server/almanac/roots.hpp"
#include "server/astro/units.hpp"

namespace orrery::almanac {
namespace {

/// The mean phases and the Moon's distance from its node are from Meeus (1998), chapters 49 and 54.
std::vector<double> phases_within(const Watcher& watcher, Phase phase, double from_days, double to_days,
                                  double most_node_sine) {
  constexpr double month_days = 29.530588861;
  const double turn = static_cast<int>(phase) / 4.0;
  const auto miss_rad = [&](double days) {
    const Moment moment = watcher.from_centre(days);
    return std::remainder(
        moment.longitude_rad(watcher.moon) - moment.longitude_rad(sun_target) - 2 * astro::pi * turn,
        2 * astro::pi);
  };
  std::vector<double> times;
  for (long month = std::lround(from_days / month_days) - 2;; ++month) {
    const double k = static_cast<double>(month) + turn;
    const double centuries2 = std::pow(k / 1236.85, 2);
    const double mean_days =
        astro::Instant::from_tdb(5.09766 + month_days * k + 0.00015437 * centuries2).utc_days;
    if (mean_days > to_days + 2) return times;
    const double from_node_deg = 160.7108 + 390.67050284 * k - 0.0016118 * centuries2;
    if (mean_days < from_days - 2 || std::abs(std::sin(from_node_deg * astro::degree)) > most_node_sine)
      continue;
    times.push_back(zero_near(miss_rad, mean_days, 2 * astro::pi / month_days));
  }
}

}  // namespace

std::vector<double> phase_times(const Watcher& watcher, Phase phase, double from_days, double to_days) {
  return phases_within(watcher, phase, from_days, to_days, 1);
}

std::vector<double> nodal_phase_times(const Watcher& watcher, Phase phase, double from_days, double to_days) {
  return phases_within(watcher, phase, from_days, to_days, 0.38);
}

}  // namespace orrery::almanac
