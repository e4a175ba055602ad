#pragma once

#include <glm/vec3.hpp>

#include "server/astro/time.hpp"
#include "server/sky/target.hpp"

namespace orrery::sky {

/// Someone at a place and a time, who need not look in any direction.
struct Observer {
  astro::Instant time;
  Target anchor;             ///< A body or a star.
  glm::dvec3 offset_m{0};    ///< From the anchor's centre, ICRF.
  double scale = 1;          ///< 0 is schematic and 1 is true.
  bool through_air = false;  ///< The anchor's atmosphere bends the light.
};

}  // namespace orrery::sky
