#include "server/almanac/answers.hpp"

#include <array>
#include <cmath>

#include <nlohmann/json.hpp>

#include "server/almanac/views.hpp"
#include "server/almanac/words.hpp"
#include "server/astro/calendar.hpp"

namespace orrery::almanac {
namespace {

double to_figure(double value) { return std::round(value * 1e5) / 1e5; }

void add_bearing(nlohmann::json& json, const Bearing& bearing) {
  json["azimuthDeg"] = to_figure(bearing.azimuth_deg);
  json["altitudeDeg"] = to_figure(bearing.altitude_deg);
  json["where"] = where_in_words(bearing);
}

nlohmann::json event_list(const Watcher& watcher, std::span<const Event> events) {
  auto list = nlohmann::json::array();
  for (const Event& event : events) {
    nlohmann::json json = time_json(watcher, event.utc_days);
    json["kind"] = event.kind;
    json["title"] = event.title;
    json["detail"] = event.detail;
    json["link"] = event.link;
    if (!event.type.empty()) json["type"] = event.type;
    if (event.at_the_sun) json["warning"] = sun_warning;
    for (const Target& subject : event.subjects) json["targets"].push_back(id_of(watcher.library, subject));
    for (const auto& [name, value] : event.figures) json[name] = to_figure(value);
    for (const auto& [label, link] : event.views) json["views"].push_back({{"label", label}, {"link", link}});
    for (const Stage& stage : event.stages) {
      json["stages"].push_back(stage_json(watcher, stage));
      if (!stage.contact.empty()) json["contacts"][stage.contact] = astro::iso_text(stage.utc_days);
    }
    list.push_back(std::move(json));
  }
  return list;
}

nlohmann::json sight_json(const Watcher& watcher, const Sight& sight) {
  constexpr std::array aids{"eye", "binoculars", "telescope"};
  const auto object = object_of(watcher.library, sight.showpiece.target);
  nlohmann::json json{{"id", object->id()},
                      {"name", object->name()},
                      {"kind", object->type()},
                      {"detail", object->detail()},
                      {"note", sight.showpiece.note},
                      {"link", sight.link},
                      {"aid", aids.at(static_cast<std::size_t>(sight.aid))},
                      {"from", time_json(watcher, sight.from_utc_days)},
                      {"best", time_json(watcher, sight.best_utc_days)},
                      {"until", time_json(watcher, sight.until_utc_days)}};
  add_bearing(json, sight.bearing);
  if (sight.magnitude) json["magnitude"] = std::round(*sight.magnitude * 10) / 10;
  return json;
}

}  // namespace

nlohmann::json time_json(const Watcher& watcher, double utc_days) {
  nlohmann::json json{{"utc", astro::iso_text(utc_days)}};
  if (watcher.lookout) json["local"] = local_iso(watcher.zone(), utc_days);
  return json;
}

nlohmann::json stage_json(const Watcher& watcher, const Stage& stage) {
  nlohmann::json json = time_json(watcher, stage.utc_days);
  json["label"] = stage.label;
  json["link"] = stage.link;
  if (stage.bearing) add_bearing(json, *stage.bearing);
  return json;
}

nlohmann::json place_json(const Watcher& watcher, double utc_days) {
  const Lookout& lookout = watcher.lookout.value();
  return {{"name", lookout.name},
          {"latitudeDeg", lookout.latitude_deg},
          {"longitudeDeg", lookout.longitude_deg},
          {"timeZone", lookout.zone.name()},
          {"zone", zone_in_words(lookout.zone, utc_days)},
          {"link", sky_link(watcher, std::nullopt)}};
}

nlohmann::json events_json(const Watcher& watcher, std::span<const Event> events, double utc_days) {
  nlohmann::json json{{"events", event_list(watcher, events)}};
  if (watcher.lookout) json["place"] = place_json(watcher, utc_days);
  return json;
}

nlohmann::json upcoming_json(const Watcher& watcher, const Upcoming& upcoming, double utc_days) {
  nlohmann::json json = events_json(watcher, upcoming.here, utc_days);
  json["elsewhere"] = event_list({watcher.library, std::nullopt}, upcoming.elsewhere);
  json["needsPlace"] = upcoming.needs_lookout;
  return json;
}

nlohmann::json tonight_json(const Watcher& watcher, const Tonight& tonight) {
  nlohmann::json json = events_json(watcher, tonight.events, tonight.night.from_utc_days);
  const std::string noon = local_iso(watcher.zone(), tonight.noon_utc_days);
  json["date"] = noon.substr(0, noon.find('T'));
  json["summary"] = tonight.summary;
  json["link"] = tonight.link;
  json["chart"] = tonight.chart;
  json["moon"] = {{"summary", tonight.moon}, {"illuminatedFraction", to_figure(tonight.moon_lit_share)}};
  json["times"] = event_list(watcher, tonight.times);
  json["warning"] = sun_warning;
  json["objects"] = nlohmann::json::array();
  for (const Sight& sight : tonight.sights) json["objects"].push_back(sight_json(watcher, sight));
  return json;
}

}  // namespace orrery::almanac
