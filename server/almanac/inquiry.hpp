#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "server/almanac/events.hpp"

namespace orrery::almanac {

/// What a request or a command asks, by its parameters' names. Whatever reads throws protocol::Error, naming
/// the one that is wrong.
struct Inquiry {
  const assets::Library& library;
  std::function<std::string(std::string_view name)> text;  ///< Trimmed, and empty if it is not given.
  double unix_s = 0;

  /// From `at` and `bortle`.
  Watcher watcher() const;
  /// Now, if it is not given.
  double time(std::string_view name) const;
  /// The day that `t` falls on at the lookout, as a time on its clocks. A date alone is that day everywhere.
  double night(const Watcher& watcher) const;
  /// From `from`, `to`, `kinds` and `target`, and within the limits. Without `from` it starts `days_back`
  /// ago, and without `to` it runs a year from then or from now.
  EventQuery events(const Watcher& watcher, double days_back = 0) const;
};

}  // namespace orrery::almanac
