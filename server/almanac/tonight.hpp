#pragma once

#include <string>
#include <vector>

#include "server/almanac/event.hpp"
#include "server/sky/showpiece.hpp"

namespace orrery::almanac {

enum class Aid : unsigned char { eye, binoculars, telescope };

/// Something that is worth seeing in a night.
struct Sight {
  sky::Showpiece showpiece;
  double merit = 0;
  double from_utc_days = 0;
  double best_utc_days = 0;
  double until_utc_days = 0;
  Bearing bearing;  ///< These are at the best time.
  std::optional<double> magnitude;
  Aid aid = Aid::eye;
  std::string link;
};

struct Tonight {
  double noon_utc_days = 0;  ///< When the Sun is highest, before it.
  sky::Night night;
  std::string summary;  ///< How dark it gets and for how long, or that it does not.
  std::string moon;     ///< Its phase, and when it is up.
  double moon_lit_share = 0;
  std::vector<Event> times;  ///< The Sun's and the Moon's rising and setting, and the twilights.
  std::vector<Event> events;
  std::vector<Sight> sights;  ///< Best first.
  std::string link;           ///< The sky once it is dark.
  std::string chart;          ///< The same, whole and black on white.
};

/// The night that begins on a day of the lookout's calendar, given as any time on its clocks.
Tonight plan_night(const Watcher& watcher, double wall_days);

/// A time on the lookout's clocks, on the day of the night that is under way or else next.
double present_night_wall_days(const Watcher& watcher, double utc_days);

}  // namespace orrery::almanac
