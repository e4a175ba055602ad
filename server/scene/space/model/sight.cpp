#include "server/scene/space/model/sight.hpp"

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"

namespace orrery::scene::space {

bool is_on_ground(const assets::Library& library, const Sight& sight) {
  return sight.landed ||
         (has_ground(library, sight.anchor) && Ground(library, sight).is_near(sight.offset_m));
}

bool is_at_target(const assets::Library& library, const Sight& sight) {
  return anchor_of(library, sight.target) == sight.anchor;
}

glm::dmat3 enu_from_eye(double azimuth_deg, double elevation_deg) {
  return turn_about({0, 0, 1}, -azimuth_deg * astro::degree) *
         turn_about({1, 0, 0}, (90 + elevation_deg) * astro::degree);
}

}  // namespace orrery::scene::space
