#include "server/scene/space/links/diagram_keys.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/clock.hpp"
#include "server/sky/search/lookup.hpp"

namespace orrery::scene::space {
namespace {

using assets::Library;

/// In the order of Hold, and of SunDay::Kind.
constexpr auto hold_names =
    std::to_array<std::string_view>({"", "stars", "ecliptic", "horizon", "sun", "target"});
constexpr auto sun_day_names = std::to_array<std::string_view>({"today", "solstices", "equinox"});

void read_hold(const Library& /*library*/, std::string_view text, ViewState& view) {
  const auto* name = std::ranges::find(hold_names, protocol::lowered(text));
  if (name == hold_names.end())
    protocol::refuse_link_value("hold", text, "stars, ecliptic, horizon, sun or target");
  view.diagrams.hold = static_cast<Hold>(name - hold_names.begin());
}

std::string write_hold(const Library& /*library*/, const Diagrams& diagrams) {
  return std::string(hold_names.at(static_cast<std::size_t>(diagrams.hold)));
}

double read_span_s(std::string_view name, std::string_view text, std::string_view longest) {
  if (text.empty()) return 0;
  const double span_s = read_duration_s(name, text);
  if (span_s < 1 || span_s > read_duration_s(name, longest))
    protocol::refuse_link_value(name, text, fmt::format("from 1s to {}", longest));
  return span_s;
}

std::string write_span(double span_s) { return span_s > 0 ? write_duration(span_s) : ""; }

SunDay read_sun_day(std::string_view text) {
  if (const auto* name = std::ranges::find(sun_day_names, protocol::lowered(text));
      name != sun_day_names.end())
    return {static_cast<SunDay::Kind>(name - sun_day_names.begin())};
  const auto days = astro::read_iso(text);
  if (!days || std::abs(*days) > astro::furthest_utc_days)
    protocol::refuse_link_value("A day of sunPath", text,
                                "today, solstices, equinox or a date such as 2025-06-21");
  return {SunDay::Kind::date, std::floor(*days + 0.5)};
}

void read_sun_paths(const Library& /*library*/, std::string_view text, ViewState& view) {
  constexpr std::size_t most_days = 12;
  const auto parts = protocol::parts_of(text, ',');
  if (parts.size() > most_days) protocol::refuse_link_value("sunPath", text, "at most 12 days");
  std::vector<SunDay> days;
  for (const std::string_view part : parts) {
    const SunDay day = read_sun_day(part == "1" ? "today" : part);
    if (std::ranges::count(days, day) == 0) days.push_back(day);
  }
  view.diagrams.sun_paths = std::move(days);
}

std::string write_sun_paths(const Library& /*library*/, const Diagrams& diagrams) {
  std::vector<std::string> names;
  for (const SunDay& day : diagrams.sun_paths) {
    if (day.kind == SunDay::Kind::date) {
      const std::string moment = astro::iso_text(day.noon_utc_days);
      names.push_back(moment.substr(0, moment.find('T')));
    } else {
      names.emplace_back(sun_day_names.at(static_cast<std::size_t>(day.kind)));
    }
  }
  return fmt::format("{}", fmt::join(names, ","));
}

void read_ruler(const Library& library, std::string_view text, ViewState& view) {
  view.diagrams.ruler.reset();
  if (text.empty()) return;
  const auto names = protocol::parts_of(text, ',');
  if (names.empty() || names.size() > 2)
    protocol::refuse_link_value("ruler", text,
                                "two things, as in moon,sun, or one to measure from the target");
  const auto named = [&](std::string_view name) { return sky::target_named(library, name); };
  view.diagrams.ruler = {names.size() == 2 ? named(names.front()) : view.target, named(names.back())};
}

std::string write_ruler(const Library& library, const Diagrams& diagrams) {
  if (!diagrams.ruler) return "";
  return fmt::format("{},{}", id_of(library, diagrams.ruler->front()),
                     id_of(library, diagrams.ruler->back()));
}

// clang-format off
constexpr auto diagram_key_rows = std::to_array<DiagramKey>({
    {"hold", read_hold, write_hold},
    {"trail",
     [](const Library&, std::string_view text, ViewState& view) { view.diagrams.trail_s = read_span_s("trail", text, "100y"); },
     [](const Library&, const Diagrams& diagrams) { return write_span(diagrams.trail_s); }},
    {"starTrails",
     [](const Library&, std::string_view text, ViewState& view) { view.diagrams.star_trails_s = read_span_s("starTrails", text, "24h"); },
     [](const Library&, const Diagrams& diagrams) { return write_span(diagrams.star_trails_s); }},
    {"sunPath", read_sun_paths, write_sun_paths},
    {"ruler", read_ruler, write_ruler},
});
// clang-format on

}  // namespace

std::span<const DiagramKey> diagram_keys() { return diagram_key_rows; }

void read_diagram(const Library& library, const DiagramKey& key, std::string_view text, ViewState& view) {
  const std::string word = protocol::link_name(text);
  key.read(library, word == "0" || word == "off" ? "" : protocol::trimmed(text), view);
}

}  // namespace orrery::scene::space
