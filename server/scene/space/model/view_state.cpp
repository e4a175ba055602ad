#include "server/scene/space/model/view_state.hpp"

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"

namespace orrery::scene::space {

bool is_on_ground(const assets::Library& library, const ViewState& view) {
  return view.landed || (has_ground(library, view.anchor) && Ground(library, view).is_near(view.offset_m));
}

bool is_at_target(const assets::Library& library, const ViewState& view) {
  return anchor_of(library, view.target) == view.anchor;
}

bool target_is_down(const assets::Library& library, const ViewState& view) {
  return is_on_ground(library, view) && !is_at_target(library, view) &&
         System(library, view).is_below_horizon(view.target);
}

std::optional<glm::dvec3> circled_cloud_m(const assets::Library& library, const ViewState& view) {
  if (view.anchor != sun_target || glm::length(view.offset_m) < 0.1 * astro::light_year_m ||
      !sky::framed_as<sky::framing::Cloud>(library, view.target)) {
    return std::nullopt;
  }
  return System(library, view).geometric_m(view.target);
}

glm::dmat3 enu_from_eye(double azimuth_deg, double elevation_deg) {
  return turn_about({0, 0, 1}, -azimuth_deg * astro::degree) *
         turn_about({1, 0, 0}, (90 + elevation_deg) * astro::degree);
}

}  // namespace orrery::scene::space
