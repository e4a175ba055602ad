#pragma once

#include <array>
#include <optional>
#include <vector>

#include "server/sky/target.hpp"

namespace orrery::scene::space {

/// What keeps its place in the picture as time runs.
enum class Hold : unsigned char {
  usual,  ///< The horizon from the ground, and else the stars.
  stars,
  ecliptic,  ///< The stars, with the ecliptic level.
  horizon,   ///< The ground, from any height.
  sun,
  target,  ///< As the Sun, with the ecliptic level.
};

/// A day on which the Sun's path is drawn.
struct SunDay {
  enum class Kind : unsigned char { today, solstices, equinox, date } kind = Kind::today;
  double noon_utc_days = 0;  ///< Of a date.

  bool operator==(const SunDay&) const = default;
};

/// The diagrams that are more than a switch. A length of 0 draws nothing.
struct Diagrams {
  Hold hold = Hold::usual;
  double trail_s = 0;
  double star_trails_s = 0;
  std::vector<SunDay> sun_paths;
  std::optional<std::array<sky::Target, 2>> ruler;

  /// Whether the horizon tilts as time runs.
  bool holds_sky() const { return hold != Hold::usual && hold != Hold::horizon; }
};

}  // namespace orrery::scene::space
