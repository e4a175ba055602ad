#include "server/almanac/observe.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "server/almanac/answers.hpp"
#include "server/almanac/rising.hpp"
#include "server/almanac/tonight.hpp"
#include "server/almanac/views.hpp"
#include "server/almanac/words.hpp"
#include "server/astro/units.hpp"
#include "server/sky/constellation_at.hpp"
#include "server/sky/wording.hpp"

namespace orrery::almanac {
namespace {

std::string coordinates_in_words(double ra_deg, double dec_deg) {
  const long time_s = std::lround(ra_deg * 240) % 86400;
  const long arc_s = std::lround(std::abs(dec_deg) * 3600);
  return fmt::format("{}h {:02}m {:02}s, {}{}° {:02}′ {:02}″", time_s / 3600, time_s / 60 % 60, time_s % 60,
                     dec_deg < 0 ? "−" : "+", arc_s / 3600, arc_s / 60 % 60, arc_s % 60);
}

void add_fact(nlohmann::json& json, std::string_view label, std::string_view value) {
  json["facts"].push_back({{"label", label}, {"value", value}});
}

void add_appearance(nlohmann::json& json, const Watcher& watcher, const Moment& moment,
                    const Target& target) {
  const auto object = object_of(watcher.library, target);
  const glm::dvec3 seen_m = moment.towards_m(target);
  const glm::dvec3 astrometric_m = seen_m - moment.system().stars().speed * glm::length(seen_m);
  const double distance_m = glm::length(astrometric_m);

  const std::optional<double> magnitude = object->magnitude(moment.system());
  json["magnitude"] = magnitude ? nlohmann::json(*magnitude) : nlohmann::json();
  if (magnitude)
    add_fact(json, "Magnitude", fmt::format("{}{:.1f}", *magnitude < -0.05 ? "−" : "", std::abs(*magnitude)));
  if (target.body() || object->parent()) {
    const double lit = moment.lit_share(target);
    json["illuminatedFraction"] = lit;
    const std::string share = share_in_words(std::round(lit * 100) / 100);
    if (target == watcher.moon) {
      add_fact(json, "Phase", fmt::format("{}, {} lit", phase_in_words(watcher, moment), share));
    } else if (target.body() && target != sun_target) {
      add_fact(json, "Phase", fmt::format("{} lit", share));
    }
  }
  if (object->radius_m() > 0 && object->radius_m() < distance_m) {
    const double width_deg = 2 * std::asin(object->radius_m() / distance_m) / astro::degree;
    json["diameterDeg"] = width_deg;
    if (width_deg > 0.1 / 3600) add_fact(json, "Apparent size", angle_in_words(width_deg));
  }
  const bool is_figure = target.index_among(sky::constellation_kind).has_value();
  const std::string& constellation =
      watcher.library
          .constellations[is_figure ? target.index : sky::constellation_at(watcher.library, astrometric_m)]
          .name;
  json["constellation"] = constellation;
  if (!is_figure) add_fact(json, "Constellation", constellation);

  const double ra_deg = std::fmod(std::atan2(astrometric_m.y, astrometric_m.x) / astro::degree + 360, 360);
  const double dec_deg = std::asin(astrometric_m.z / distance_m) / astro::degree;
  json["raDeg"] = ra_deg;
  json["decDeg"] = dec_deg;
  add_fact(json, "RA, Dec (J2000)", coordinates_in_words(ra_deg, dec_deg));
  // A figure or a radiant is only a direction.
  const bool has_distance = !is_figure && (magnitude || object->radius_m() > 0 || object->parent());
  json["distanceKm"] = has_distance ? nlohmann::json(distance_m / 1e3) : nlohmann::json();
}

/// The passage across the sky that is under way, or else the next.
void add_passage(nlohmann::json& json, const Watcher& watcher, const Target& target, double utc_days) {
  const bool is_up = watcher.at(utc_days).above_horizon_deg(target) > 0;
  json["isUp"] = is_up;
  std::vector<Crossing> near = risings_and_settings(watcher, target, utc_days - 1.1, utc_days + 2.1);
  const auto next_after = [&](double days) {
    return std::ranges::upper_bound(near, days, {}, &Crossing::days);
  };
  // In polar night, what moves among the stars comes back within months.
  const bool wanders = (target.body() || object_of(watcher.library, target)->parent()) &&
                       risings_a_day(watcher, target, utc_days) == 1;
  for (int month = 0; wanders && month < 7 && next_after(utc_days) == near.end(); ++month) {
    const double from_days = utc_days + 2.1 + 30 * month;
    for (const Crossing& crossing : risings_and_settings(watcher, target, from_days, from_days + 30))
      near.push_back(crossing);
  }
  const auto next = next_after(utc_days);
  std::optional<double> rise;
  std::optional<double> set;
  if (is_up && next != near.begin()) rise = next[-1].days;
  if (next != near.end()) (is_up ? set : rise) = next->days;
  if (!is_up && next != near.end() && next + 1 != near.end()) set = next[1].days;

  const auto add = [&](const char* key, const char* label, double days) {
    const Bearing bearing = watcher.at(days).bearing(target);
    json[key] = stage_json(watcher, {"", label, days, bearing, horizon_link(watcher, target, days, bearing)});
  };
  if (rise) add("rise", *rise < utc_days ? "Rose" : "Rises", *rise);
  if (is_up || rise) {
    const double from_days = rise.value_or(utc_days);
    const auto highest =
        highest_times(watcher, target, from_days, std::min(set.value_or(from_days + 1.1), from_days + 1.1));
    if (!highest.empty()) add("highest", "Highest", highest.front());
  }
  if (set) add("set", "Sets", *set);
  if (!rise && !set)
    add_fact(json, "Rises and sets", is_up ? "It stays up all day and night" : "It does not rise here");
  if (target == sun_target && rise && set) add_fact(json, "Length of the day", span_in_words(*set - *rise));
}

nlohmann::json curve_json(const Watcher& watcher, const Target& target, double utc_days) {
  constexpr int steps = 96;
  const double first_wall_days = target == sun_target
                                     ? std::floor(watcher.zone().wall_days(utc_days) + 0.5) - 0.5
                                     : std::floor(present_night_wall_days(watcher, utc_days) + 0.5);
  const double first_days = watcher.zone().utc_days(first_wall_days);
  nlohmann::json curve = nlohmann::json::array();
  for (int step = 0; step <= steps; ++step) {
    const double days = first_days + static_cast<double>(step) / steps;
    const Moment moment = watcher.at(days);
    nlohmann::json point = time_json(watcher, days);
    point["altitudeDeg"] = std::round(moment.bearing(target).altitude_deg * 10) / 10;
    point["sunDeg"] = std::round(moment.true_altitude_deg(sun_target) * 10) / 10;
    curve.push_back(std::move(point));
  }
  return curve;
}

}  // namespace

void check_is_in_sky(const Watcher& watcher, const Target& target) {
  if (object_of(watcher.library, target)->type() == "belt") {
    throw protocol::Error("bad_query", fmt::format("{} goes right round the sky, along the ecliptic.",
                                                   sky::capitalised(watcher.in_sentence(target))));
  }
  if (anchor_of(watcher.library, target) != watcher.earth ||
      !(target == watcher.earth || target.index_among(sky::place_kind)))
    return;
  throw protocol::Error("bad_query", fmt::format("{} is not in the Earth's sky.",
                                                 sky::capitalised(watcher.in_sentence(target))));
}

nlohmann::json observe_json(const Watcher& watcher, const Target& target, double utc_days) {
  check_is_in_sky(watcher, target);
  const Moment moment = watcher.at(utc_days);
  if (const auto why = object_of(watcher.library, target)->absence(moment.time()))
    throw protocol::Error("bad_query", *why);
  nlohmann::json json = time_json(watcher, utc_days);
  json["id"] = id_of(watcher.library, target);
  json["name"] = name_of(watcher.library, target);
  if (target == sun_target) json["warning"] = sun_warning;
  if (watcher.lookout) {
    const Bearing bearing = moment.bearing(target);
    json["place"] = place_json(watcher, utc_days);
    json["azimuthDeg"] = bearing.azimuth_deg;
    json["altitudeDeg"] = bearing.altitude_deg;
    add_fact(json, "Altitude",
             fmt::format("{:.1f}° {} the horizon", std::abs(bearing.altitude_deg),
                         bearing.altitude_deg < 0 ? "below" : "above"));
    add_fact(json, "Azimuth",
             fmt::format("{:.1f}°, {}", bearing.azimuth_deg, compass_point(bearing.azimuth_deg)));
    add_passage(json, watcher, target, utc_days);
    if (risings_a_day(watcher, target, utc_days) == 1) json["curve"] = curve_json(watcher, target, utc_days);
  }
  add_appearance(json, watcher, moment, target);
  return json;
}

}  // namespace orrery::almanac
