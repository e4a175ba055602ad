#pragma once

#include <string_view>
#include <vector>

#include "server/almanac/event.hpp"

namespace orrery::almanac {

struct Upcoming {
  std::vector<Event> here;       ///< For the watcher.
  std::vector<Event> elsewhere;  ///< Eclipses that the lookout does not see at their best.
  bool needs_lookout = false;    ///< The words name something that only a place has, such as a sunset.
};

/// The next few events that some words name: "eclipse", "next full moon", "mars opposition", "total eclipse
/// 2027". Nothing, and quickly, if they name none.
Upcoming find_upcoming(const Watcher& watcher, std::string_view words, double utc_days);

}  // namespace orrery::almanac
