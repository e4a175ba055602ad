#include "server/almanac/rising.hpp"

#include <cmath>

namespace orrery::almanac {
namespace {

/// Near a pole the daily swing is no larger than the drift in declination, so the turns come close together.
double altitude_step_days(const Watcher& watcher, const Target& target, double utc_days) {
  const bool polar = std::abs(watcher.lookout->latitude_deg) > 80;
  return (polar ? 1.0 / 48 : 1.0 / 6) / risings_a_day(watcher, target, utc_days);
}

}  // namespace

double risings_a_day(const Watcher& watcher, const Target& target, double utc_days) {
  return glm::length(watcher.from_centre(utc_days).towards_m(target)) < 1e8 ? 16 : 1;
}

std::vector<Crossing> risings_and_settings(const Watcher& watcher, const Target& target, double from_days,
                                           double to_days) {
  std::vector<Crossing> found =
      crossings([&](double days) { return watcher.at(days).above_horizon_deg(target); }, from_days, to_days,
                altitude_step_days(watcher, target, from_days));
  // Where it comes and goes, it jumps.
  const auto object = object_of(watcher.library, target);
  std::erase_if(found, [&](const Crossing& one) {
    return object->absence(astro::Instant::from_utc(one.days - 0.01)) ||
           object->absence(astro::Instant::from_utc(one.days + 0.01));
  });
  return found;
}

std::vector<double> highest_times(const Watcher& watcher, const Target& target, double from_days,
                                  double to_days) {
  const auto depth_deg = [&](double days) { return -watcher.at(days).above_horizon_deg(target); };
  std::vector<double> times =
      minima(depth_deg, from_days, to_days, altitude_step_days(watcher, target, from_days));
  std::erase_if(times, [&](double days) {
    return depth_deg(days) > 0 || object_of(watcher.library, target)->absence(astro::Instant::from_utc(days));
  });
  return times;
}

std::optional<std::pair<double, double>> stretch_in_sight(const Watcher& watcher, const Target& target,
                                                          double from_days, double to_days) {
  const auto is_up = [&](double days) { return watcher.at(days).above_horizon_deg(target) > 0; };
  std::vector<double> ends;
  if (is_up(from_days)) ends.push_back(from_days);
  for (const Crossing& crossing : risings_and_settings(watcher, target, from_days, to_days))
    ends.push_back(crossing.days);
  if (is_up(to_days)) ends.push_back(to_days);
  if (ends.empty()) return std::nullopt;
  return std::pair(ends.front(), ends.back());
}

std::vector<Crossing> sun_at_depth(const Watcher& watcher, double depth_deg, double from_days,
                                   double to_days) {
  return crossings([&](double days) { return watcher.at(days).true_altitude_deg(sun_target) + depth_deg; },
                   from_days, to_days, altitude_step_days(watcher, sun_target, from_days));
}

}  // namespace orrery::almanac
