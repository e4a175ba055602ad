#include "server/almanac/inquiry.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/error.hpp"
#include "protocol/link.hpp"
#include "server/almanac/observe.hpp"
#include "server/almanac/tonight.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/clock.hpp"
#include "server/sky/search/lookup.hpp"
#include "server/sky/sky_glow.hpp"

namespace orrery::almanac {
namespace {

/// The readers of links give their own code.
template <typename Read>
auto as_query(const Read& read) {
  try {
    return read();
  } catch (const protocol::Error& error) {
    throw protocol::Error("bad_query", error.what());
  }
}

/// An empty list would pass for a true answer.
void check_is_ever_there(const sky::Object& object, const EventQuery& query) {
  constexpr int looks = 64;
  std::optional<std::string> why;
  for (int look = looks; look >= 0; --look) {
    why = object.absence(astro::Instant::from_utc(
        std::lerp(query.from_utc_days, query.to_utc_days, static_cast<double>(look) / looks)));
    if (!why) return;
  }
  throw protocol::Error("bad_query", why.value());
}

}  // namespace

Watcher Inquiry::watcher() const {
  const std::string bortle = text("bortle");
  const int glow_class = bortle.empty() ? 1 : as_query([&] { return sky::read_bortle(bortle); });
  if (text("at").empty()) return {library, std::nullopt};
  Lookout lookout = read_lookout(library, text("at"));
  lookout.bortle = glow_class;
  return {library, std::move(lookout)};
}

double Inquiry::time(std::string_view name) const {
  const std::string given = text(name);
  return as_query([&] { return scene::read_time(given.empty() ? "now" : given, unix_s, name); });
}

double Inquiry::night(const Watcher& watcher) const {
  if (!watcher.lookout) throw protocol::Error("bad_query", "A night needs a place, in at.");
  const std::string given = protocol::link_name(text("t"));
  const double days = time("t");
  if (given.empty() || given == "now" || given == "tonight") return present_night_wall_days(watcher, days);
  const bool date_alone = !protocol::as_number(given, "jd") && given.find(':') == std::string::npos &&
                          days - std::floor(days) == 0.5;
  return date_alone ? days + 0.5 : watcher.zone().wall_days(days);
}

EventQuery Inquiry::events(const Watcher& watcher, double days_back) const {
  const double start_days = time("from");
  EventQuery query{text("from").empty() ? start_days - days_back : start_days};
  if (!text("target").empty()) {
    query.target = sky::target_named(library, text("target"));
    check_is_in_sky(watcher, *query.target);
  }
  query.kinds = read_kinds(text("kinds"), watcher.lookout.has_value(), query.target.has_value());
  query.target_only = text("kinds").empty();
  query.to_utc_days = text("to").empty() ? std::min(start_days + 366, astro::furthest_utc_days) : time("to");
  if (text("to").empty())
    query.to_utc_days = std::min(query.to_utc_days, query.from_utc_days + longest_span_days(watcher, query));
  check_limits(watcher, query);
  if (query.target) check_is_ever_there(*object_of(library, *query.target), query);
  return query;
}

}  // namespace orrery::almanac
