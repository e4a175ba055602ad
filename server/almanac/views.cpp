#include "server/almanac/views.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "protocol/link.hpp"
#include "server/astro/angles.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/terrain/land.hpp"

namespace orrery::almanac {
namespace {

std::string standing_link(const Watcher& watcher, const Target& target, std::optional<double> utc_days,
                          std::string_view aim) {
  const Lookout& lookout = watcher.lookout.value();
  // A lookout's height is above the sea, and a link's above the ground.
  const terrain::Land* land = terrain::land_of(watcher.library, sky::earth_target(watcher.library).index);
  const double above_m = lookout.height_m > 2 && land != nullptr
                             ? lookout.height_m - land->height_m(lookout.latitude_deg, lookout.longitude_deg)
                             : lookout.height_m;
  return fmt::format(
      "{}@{},{}{};from=earth;t={};{}{}{}", id_of(watcher.library, target),
      protocol::write_number(lookout.latitude_deg, 5), protocol::write_number(lookout.longitude_deg, 5),
      above_m > 2 ? fmt::format(",{:.0f}m", above_m) : "", utc_days ? astro::iso_text(*utc_days) : "now", aim,
      lookout.bortle > 1 ? fmt::format(";bortle={}", lookout.bortle) : "", utc_days ? ";time:pause" : "");
}

std::string fov_key(double fov_deg) {
  // On a phone, a close-up of a planet would be widened to hold its moons.
  return fmt::format("fov={}deg{}", protocol::write_number(fov_deg, protocol::decimals_for(fov_deg / 50, 0)),
                     fov_deg < 0.07 ? ";fit=0" : "");
}

/// Times are those of a level horizon, so no hill may hide what is low.
const char* terrain_key(const Bearing& towards) { return towards.altitude_deg < 5 ? ";terrain=0" : ""; }

/// The Sun must be lower than this for a thing to be seen.
double highest_sun_deg(const Watcher& watcher, const Moment& moment, const Target& target) {
  if (target == sun_target || target == watcher.moon) return 90;
  return -std::clamp(7 + moment.magnitude(target).value_or(6), 3.0, 12.0);
}

}  // namespace

double fitting_fov_deg(const Moment& moment, const Target& target) {
  const auto object = object_of(moment.system().library(), target);
  const sky::Framing framing = object->framing();
  if (const auto* figure = std::get_if<sky::framing::Figure>(&framing))
    return figure->width_rad > 0 ? std::clamp(4 * figure->width_rad / astro::degree, 0.3, 70.0) : 60;
  const double width_deg = 2 * object->radius_m() * std::max(object->rings_radii(), 1.0) /
                           glm::length(moment.towards_m(target)) / astro::degree;
  if (std::holds_alternative<sky::framing::Cloud>(framing)) return std::clamp(3 * width_deg, 0.1, 70.0);
  if (target.body() && width_deg > 0.4) return 3 * width_deg;
  if (object->id() == "sun/jupiter") return 14 * width_deg;  // With its moons.
  // What shows no disc is found by the stars round it.
  return target.body() && width_deg > 5e-4 ? 5 * width_deg : 40;
}

std::string ground_link(const Watcher& watcher, const Target& target, double utc_days, double fov_deg) {
  return standing_link(watcher, target, utc_days,
                       fov_key(fov_deg) + terrain_key(watcher.at(utc_days).bearing(target)) + ";s=oLT");
}

std::string view_link(const Watcher& watcher, const Target& target, double utc_days, double fov_deg) {
  if (watcher.lookout && is_in_sight(watcher, watcher.at(utc_days), target))
    return ground_link(watcher, target, utc_days, fov_deg);
  return fmt::format("{};from=earth;t={};{};s=oT;time:pause", id_of(watcher.library, target),
                     astro::iso_text(utc_days), fov_key(fov_deg));
}

std::string horizon_link(const Watcher& watcher, const Target& target, double utc_days,
                         const Bearing& towards) {
  return standing_link(watcher, target, utc_days,
                       fmt::format("look={:.1f},{:.0f};fov=60deg{};s=o", towards.azimuth_deg,
                                   std::max(towards.altitude_deg - 10, 6.0), terrain_key(towards)));
}

std::string sky_link(const Watcher& watcher, std::optional<double> utc_days) {
  const Lookout& lookout = watcher.lookout.value();
  return standing_link(watcher, lookout.town.value_or(watcher.earth), utc_days,
                       fmt::format("look={},32;fov=85deg;s=o", lookout.latitude_deg >= 0 ? 180 : 0));
}

std::string chart_link(const Watcher& watcher, double utc_days) {
  return standing_link(watcher, watcher.lookout.value().town.value_or(watcher.earth), utc_days,
                       "style=chart");
}

bool is_in_sight(const Watcher& watcher, const Moment& moment, const Target& target) {
  return watcher.lookout && moment.true_altitude_deg(target) > 2 &&
         moment.true_altitude_deg(sun_target) < highest_sun_deg(watcher, moment, target);
}

std::optional<double> best_utc_days(const Watcher& watcher, const Target& target, double utc_days) {
  constexpr int steps_a_day = 144;
  if (!watcher.lookout) return std::nullopt;
  // To choose the time it is enough to turn the Earth under a still sky.
  const Moment moment = watcher.at(utc_days);
  const glm::dvec3 pole = moment.system().body(watcher.earth.index).icrf_from_body[2];
  const glm::dvec3 to_target = glm::normalize(moment.towards_m(target));
  const glm::dvec3 to_sun = glm::normalize(moment.towards_m(sun_target));
  const double limit_deg = std::min(highest_sun_deg(watcher, moment, target), -3.0);
  std::optional<double> best_days;
  double best_merit = 0;
  for (int step = -steps_a_day / 2; step <= steps_a_day / 2; ++step) {
    const double days = std::round(utc_days * steps_a_day + step) / steps_a_day;
    const glm::dvec3 up =
        scene::turn_about(pole, 2 * astro::pi * (days - utc_days)) * moment.icrf_from_enu()[2];
    const double altitude_deg = std::asin(glm::dot(up, to_target)) / astro::degree;
    const double spare_deg = limit_deg - std::asin(glm::dot(up, to_sun)) / astro::degree;
    if (altitude_deg < 3 || spare_deg < 0) continue;
    const double merit =
        std::min(altitude_deg, 50.0) * std::min(6 + spare_deg, 12.0) * (1 - std::abs(days - utc_days) / 5);
    if (merit <= best_merit) continue;
    best_merit = merit;
    best_days = days;
  }
  return best_days;
}

}  // namespace orrery::almanac
