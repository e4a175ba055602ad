#pragma once

#include <optional>
#include <string>

#include "server/sky/target.hpp"

namespace orrery::sky {

/// One night at a place on the Earth, from sunset to sunrise; in polar night, from noon to noon.
struct Night {
  double latitude_deg = 0;
  double longitude_deg = 0;
  double height_m = 0;
  double from_utc_days = 0;
  double until_utc_days = 0;
};

/// Something that a kind of object puts forward for a night. The almanac works out whether it is up, when it
/// is best, what it takes to see it, and how twilight and the Moon spoil it.
struct Showpiece {
  /// The minutes in which something swift is above the horizon and lit, against a dark enough sky.
  struct Pass {
    double from_utc_days = 0;
    double highest_utc_days = 0;
    double until_utc_days = 0;
  };

  Target target;
  /// High in a dark sky, from 0 to 100. Saturn is 92, the Orion Nebula 80, and a faint galaxy 25.
  double appeal = 0;
  bool diffuse = false;  ///< Its light is spread out, so that it is harder to see than its magnitude says.
  std::string note;      ///< Optional: a sentence on what to look for.
  std::optional<Pass> pass;
};

}  // namespace orrery::sky
