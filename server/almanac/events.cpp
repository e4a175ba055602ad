#include "server/almanac/events.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "protocol/link.hpp"
#include "protocol/text.hpp"
#include "server/almanac/events/finders.hpp"
#include "server/almanac/rising.hpp"
#include "server/almanac/views.hpp"
#include "server/almanac/words.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/de440.hpp"
#include "server/astro/units.hpp"
#include "server/sky/wording.hpp"

namespace orrery::almanac {
namespace {

constexpr double most_events = 20000;
constexpr double most_years = 300;
/// Outside DE440's years a position takes far longer.
constexpr double far_slowdown = 5;

constexpr auto of_target = EventKind::Scope::of_target;
constexpr auto kind_rows = std::to_array<EventKind>({
    {"rise", "daily", find_risings, 365, of_target},
    {"highest", "daily", find_risings, 365, of_target},
    {"set", "daily", find_risings, 365, of_target},
    {"dusk", "daily", find_twilights, 1095},
    {"dawn", "daily", find_twilights, 1095},
    {"new-moon", "moon", find_phases, 12.4},
    {"first-quarter", "moon", find_phases, 12.4},
    {"full-moon", "moon", find_phases, 12.4},
    {"last-quarter", "moon", find_phases, 12.4},
    {"perigee", "moon", find_apsides, 13.3},
    {"apogee", "moon", find_apsides, 13.3},
    {"equinox", "seasons", find_seasons, 2},
    {"solstice", "seasons", find_seasons, 2},
    {"perihelion", "seasons", find_apsides, 1},
    {"aphelion", "seasons", find_apsides, 1},
    {"opposition", "planets", find_oppositions, 6, of_target},
    {"greatest-elongation", "planets", find_elongations, 8, of_target},
    {"station", "planets", find_stations, 17, of_target},
    {"conjunction", "planets", find_conjunctions, 40, of_target},
    {"occultation", "planets", find_occultations, 30, of_target},
    {"solar-transit", "eclipses", find_solar_transits, 2, of_target},
    {"solar-eclipse", "eclipses", find_solar_eclipses, 5},
    {"lunar-eclipse", "eclipses", find_lunar_eclipses, 5},
    {"meteor-shower", "meteors", find_showers, 16, of_target},
    {"jupiter-transit", "jupiter", find_jovian_moons, 380, of_target},
    {"jupiter-shadow", "jupiter", find_jovian_moons, 380, of_target},
    {"jupiter-eclipse", "jupiter", find_jovian_moons, 450, of_target},
    {"jupiter-occultation", "jupiter", find_jovian_moons, 380, of_target},
    {"red-spot", "jupiter", find_red_spot, 885},
});

const EventKind& kind_called(std::string_view id) {
  return *std::ranges::find(kind_rows, id, &EventKind::id);
}

[[noreturn]] void refuse_kind(std::string_view name) {
  std::vector<std::string_view> ids;
  ids.reserve(kind_rows.size());
  for (const EventKind& kind : kind_rows) ids.push_back(kind.id);
  throw protocol::Error("bad_query", fmt::format("No kind of event is called {}. The kinds are {}.",
                                                 protocol::in_quotes(name), fmt::join(ids, ", ")));
}

}  // namespace

std::span<const EventKind> event_kinds() { return kind_rows; }

std::vector<std::string_view> read_kinds(std::string_view text, bool has_lookout, bool has_target) {
  std::vector<std::string_view> kinds;
  const auto add_where = [&](const auto& chosen) {
    bool any = false;
    for (const EventKind& kind : kind_rows) {
      if (!chosen(kind)) continue;
      any = true;
      if (kind.needs_lookout() && !has_lookout)
        throw protocol::Error("bad_query",
                              fmt::format("Events of the kind \"{}\" need a place, in at.", kind.id));
      if (std::ranges::count(kinds, kind.id) == 0) kinds.push_back(kind.id);
    }
    return any;
  };
  const auto possible = [&](const EventKind& kind) { return has_lookout || !kind.needs_lookout(); };
  for (const std::string_view typed : protocol::parts_of(text, ',')) {
    std::string name = protocol::link_name(typed);
    std::ranges::replace(name, '_', '-');
    const auto named = [&](const EventKind& kind) {
      return name == kind.id || name == kind.group || (name == "all" && possible(kind));
    };
    if (!add_where(named)) refuse_kind(typed);
  }
  if (kinds.empty())
    add_where([&](const EventKind& kind) { return has_target ? possible(kind) : !kind.is_frequent(); });
  return kinds;
}

double longest_span_days(const Watcher& watcher, const EventQuery& query) {
  const double turns = query.target ? risings_a_day(watcher, *query.target, query.from_utc_days) : 1;
  double per_year = 0;
  for (const std::string_view id : query.kinds) {
    const EventKind& kind = kind_called(id);
    per_year += kind.per_year * (kind.find == find_risings ? turns : 1);
  }
  const bool is_far =
      query.from_utc_days < astro::de440_first_days || query.to_utc_days > astro::de440_last_days;
  return std::min(most_years, most_events / per_year / (is_far ? far_slowdown : 1)) * astro::year_days;
}

void check_limits(const Watcher& watcher, const EventQuery& query) {
  if (query.to_utc_days < query.from_utc_days) {
    throw protocol::Error(
        "bad_query", fmt::format("The span must run forwards, but to is {} and from is {}.",
                                 astro::iso_text(query.to_utc_days), astro::iso_text(query.from_utc_days)));
  }
  const double span_days = query.to_utc_days - query.from_utc_days;
  const double longest_days = longest_span_days(watcher, query);
  if (span_days <= longest_days + 1) return;
  throw protocol::Error("too_many",
                        fmt::format("The span is {}, but for those kinds and dates the limit is {}. Ask "
                                    "for a shorter one, or for fewer kinds.",
                                    sky::duration_in_words(span_days * astro::day_s),
                                    sky::duration_in_words(longest_days * astro::day_s)));
}

Stage Hunt::stage(std::string_view contact, std::string label, const Target& seen, double utc_days,
                  double fov_deg) const {
  Stage stage{contact, std::move(label), utc_days};
  if (watcher.lookout) stage.bearing = watcher.at(utc_days).bearing(seen);
  stage.link = stage.bearing && stage.bearing->altitude_deg > -0.3
                   ? ground_link(watcher, seen, utc_days, fov_deg)
                   : view_link(watcher, seen, utc_days, fov_deg);
  return stage;
}

void Hunt::add_best_stage(Event& event, const Target& seen, double fov_deg) const {
  if (!watcher.lookout) return;
  if (const auto best = best_utc_days(watcher, seen, event.utc_days)) {
    event.stages.push_back(stage("", "Best seen", seen, *best, fov_deg));
  } else {
    event.detail += fmt::format(" It cannot be seen from {}.", watcher.lookout->name);
  }
}

std::vector<Event> find_events(const Watcher& watcher, const EventQuery& query) {
  Hunt hunt{query, watcher};
  std::vector<void (*)(Hunt&)> done;
  for (const std::string_view id : query.kinds) {
    const auto find = kind_called(id).find;
    if (std::ranges::count(done, find) > 0) continue;
    done.push_back(find);
    find(hunt);
  }
  std::erase_if(hunt.found, [&](const Event& event) {
    if (event.utc_days < query.from_utc_days || event.utc_days >= query.to_utc_days ||
        !hunt.wants(event.kind))
      return true;
    if (query.target && std::ranges::count(event.subjects, *query.target) > 0)
      return object_of(watcher.library, *query.target)
          ->absence(astro::Instant::from_utc(event.utc_days))
          .has_value();
    return query.target && (query.target_only || kind_called(event.kind).scope == of_target);
  });
  std::ranges::stable_sort(hunt.found, {}, &Event::utc_days);
  return std::move(hunt.found);
}

}  // namespace orrery::almanac
