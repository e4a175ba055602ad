#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "server/almanac/event.hpp"

namespace orrery::almanac {

struct Hunt;

struct EventKind {
  /// How `target` bears on a kind that was asked for by name.
  enum class Scope : unsigned char { whole_sky, of_target };

  std::string_view id;
  std::string_view group;  ///< Stands for its kinds in a list.
  void (*find)(Hunt&) = nullptr;
  double per_year = 0;  ///< About how many there are; for a rare kind, as many as cost as much to find.
  Scope scope = Scope::whole_sky;

  bool needs_lookout() const { return group == "daily"; }
  /// Too many to list unasked.
  bool is_frequent() const { return group == "daily" || group == "jupiter"; }
};

std::span<const EventKind> event_kinds();

/// Kinds and groups, parted by commas, or "all". Empty text gives those that happen less than daily, or with
/// a target all that it takes part in. Throws protocol::Error "bad_query".
std::vector<std::string_view> read_kinds(std::string_view text, bool has_lookout, bool has_target);

struct EventQuery {
  double from_utc_days = 0;
  double to_utc_days = 0;
  std::vector<std::string_view> kinds;
  std::optional<Target> target;
  bool target_only = false;  ///< Every event must have the target among its subjects.
};

/// Throws protocol::Error "bad_query" or "too_many" unless the search is one of a few seconds at most.
void check_limits(const Watcher& watcher, const EventQuery& query);
/// The longest span that those kinds may have, around that time.
double longest_span_days(const Watcher& watcher, const EventQuery& query);

/// In order of time. With a lookout, an eclipse, a transit or an occultation is listed only if it is seen
/// from there. Safe on any thread.
std::vector<Event> find_events(const Watcher& watcher, const EventQuery& query);

}  // namespace orrery::almanac
