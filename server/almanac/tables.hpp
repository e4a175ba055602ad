#pragma once

#include <functional>
#include <span>
#include <string>

#include "server/almanac/event.hpp"

/// Lists of events as files.
namespace orrery::almanac {

/// To be read, in the lookout's time.
std::string text_table(const Watcher& watcher, std::span<const Event> events, double from_utc_days);
/// RFC 4180.
std::string csv_table(const Watcher& watcher, std::span<const Event> events);

/// RFC 5545. An entry keeps its UID from one fetch to the next. `address_of` turns a link into a whole URL.
std::string icalendar(const Watcher& watcher, std::span<const Event> events, double now_utc_days,
                      const std::function<std::string(const std::string& link)>& address_of);

}  // namespace orrery::almanac
