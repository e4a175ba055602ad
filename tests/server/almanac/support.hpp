#pragma once

#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "server/almanac/answers.hpp"
#include "server/almanac/inquiry.hpp"
#include "server/astro/calendar.hpp"
#include "tests/server/assets/support.hpp"

namespace orrery::almanac {

using Parameters = std::map<std::string, std::string, std::less<>>;

/// Its present is 2027-01-16 02:00 UTC.
inline Inquiry inquiry_of(const Parameters& given) {
  return {assets::library(),
          [given](std::string_view name) { return given.contains(name) ? given.find(name)->second : ""; },
          1800064800};
}

inline double days_of(const std::string& iso) { return astro::read_iso(iso).value(); }
inline double seconds_between(double one_days, double other_days) {
  return std::abs(one_days - other_days) * 86400;
}

inline std::vector<Event> events_of(const Parameters& given) {
  const Inquiry inquiry = inquiry_of(given);
  const Watcher watcher = inquiry.watcher();
  return find_events(watcher, inquiry.events(watcher));
}

inline std::vector<Event> events_around(const std::string& iso, double reach_days, Parameters given) {
  given["from"] = astro::iso_text(days_of(iso) - reach_days);
  given["to"] = astro::iso_text(days_of(iso) + reach_days);
  return events_of(given);
}

inline std::optional<double> contact_of(const Event& event, std::string_view contact) {
  const auto stage = std::ranges::find(event.stages, contact, &Stage::contact);
  return stage == event.stages.end() ? std::nullopt : std::optional(stage->utc_days);
}

inline double figure_of(const Event& event, std::string_view name) {
  return std::map(event.figures.begin(), event.figures.end()).at(name);
}

inline std::vector<std::string> titles_of(const std::vector<Event>& events) {
  std::vector<std::string> titles;
  titles.reserve(events.size());
  for (const Event& event : events) titles.push_back(event.title);
  return titles;
}

}  // namespace orrery::almanac
