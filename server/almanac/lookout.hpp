#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/assets/library.hpp"
#include "server/scene/common/zones.hpp"
#include "server/sky/target.hpp"

namespace orrery::almanac {

/// A place on the Earth from which someone watches the sky.
struct Lookout {
  double latitude_deg = 0;
  double longitude_deg = 0;
  double height_m = 0;
  std::string name;  ///< "Edinburgh", "25.70° N, 32.64° E"
  scene::Zone zone{"UTC"};
  std::optional<sky::Target> town;  ///< The one that it is in.
  int bortle = 1;                   ///< Its light pollution.
};

/// A place's id or name, or `LAT,LNG[,HEIGHT]`. Throws protocol::Error "bad_place" or "unknown_place".
Lookout read_lookout(const assets::Library& library, std::string_view text);

}  // namespace orrery::almanac
