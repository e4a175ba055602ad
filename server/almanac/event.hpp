#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/almanac/watcher.hpp"

namespace orrery::almanac {

inline constexpr std::string_view sun_warning =
    "Never look at the Sun without certified eclipse glasses or a solar filter, and never through unfiltered "
    "binoculars, a telescope or a camera. It can blind you for good.";

/// One moment in the course of an event.
struct Stage {
  std::string_view contact;  ///< "c1", or empty if it is no contact.
  std::string label;
  double utc_days = 0;
  std::optional<Bearing> bearing;  ///< From the lookout.
  std::string link;
};

struct Event {
  /// Another way to look at it.
  struct View {
    std::string_view label;
    std::string link;
  };

  std::string_view kind;
  double utc_days = 0;
  std::string title;
  std::string detail;  ///< Whole sentences.
  std::string link;    ///< Shows it, at `utc_days` or within half a minute.
  std::vector<Target> subjects;
  std::string_view type;  ///< "total", "nautical"
  std::vector<Stage> stages;
  std::vector<View> views;
  std::vector<std::pair<std::string_view, double>> figures;  ///< By their names in JSON.
  bool at_the_sun = false;                                   ///< It carries the warning.
};

}  // namespace orrery::almanac
