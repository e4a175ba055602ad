#include "server/sky/object.hpp"

#include "server/astro/rotation.hpp"
#include "server/sky/system.hpp"

namespace orrery::sky {

glm::dvec3 Object::position_m(const System& system) const {
  const glm::dvec3 from_sun_m = heliocentric_m(system);
  const StarFrame frame = system.stars();
  const glm::dvec3 point_m = frame.sun_m + from_sun_m;
  return system.origin_m() + from_sun_m + (frame.aberrated(point_m) - point_m);
}

ApparentState Object::apparent(const System& system) const {
  const astro::Instant& time = system.observer().time;
  return {position_m(system), glm::dvec3(radius_m()), astro::icrf_from_ecliptic(time), time};
}

}  // namespace orrery::sky
