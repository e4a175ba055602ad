#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "server/almanac/event.hpp"
#include "server/almanac/events.hpp"

/// Each adds the events of its family. It may add some of other kinds or times, which are dropped afterwards.
namespace orrery::almanac {

struct Hunt : EventQuery {
  const Watcher& watcher;
  std::vector<Event> found;

  bool wants(std::string_view kind) const { return std::ranges::count(kinds, kind) > 0; }
  /// A stage with the target's bearing, and a link from the lookout unless the ground hides it.
  Stage stage(std::string_view contact, std::string label, const Target& seen, double utc_days,
              double fov_deg) const;
  /// For what lasts a night or more: adds when and where the lookout sees it best.
  void add_best_stage(Event& event, const Target& seen, double fov_deg) const;
};

void find_risings(Hunt& hunt);
void find_twilights(Hunt& hunt);
void find_phases(Hunt& hunt);
void find_seasons(Hunt& hunt);
void find_apsides(Hunt& hunt);
void find_oppositions(Hunt& hunt);
void find_elongations(Hunt& hunt);
void find_stations(Hunt& hunt);
void find_conjunctions(Hunt& hunt);
void find_occultations(Hunt& hunt);
void find_solar_transits(Hunt& hunt);
void find_solar_eclipses(Hunt& hunt);
void find_lunar_eclipses(Hunt& hunt);
void find_jovian_moons(Hunt& hunt);
void find_red_spot(Hunt& hunt);
void find_showers(Hunt& hunt);

}  // namespace orrery::almanac
