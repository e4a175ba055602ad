#include "server/scene/space/reports/nearby.hpp"

#include <cmath>

namespace orrery::scene::space {

const assets::Place* place_near(const assets::Library& library, const ViewState& view, double reach_deg) {
  const protocol::Coordinates here = Ground(library, view).coordinates(view.offset_m);
  const auto site = sky::framed_as<sky::framing::Standpoint>(library, view.target);
  if (site && is_at_target(library, view) &&
      std::hypot(site->place->latitude_deg - here.latitude_deg,
                 site->place->longitude_deg - here.longitude_deg) < 0.1) {
    return site->place;
  }
  const auto nearest =
      library.nearest_place(view.anchor.index, here.latitude_deg, here.longitude_deg, reach_deg);
  return nearest ? &library.bodies[view.anchor.index].places[*nearest] : nullptr;
}

std::string_view time_zone_of(const assets::Library& library, const ViewState& view) {
  if (view.anchor != sky::earth_target(library) || !is_on_ground(library, view)) return {};
  const assets::Place* town = place_near(library, view, 4);
  return town ? std::string_view(town->time_zone) : std::string_view();
}

}  // namespace orrery::scene::space
