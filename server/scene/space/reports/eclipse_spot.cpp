#include "server/scene/space/reports/eclipse_spot.hpp"

#include "render/picture/camera.hpp"
#include "server/almanac/eclipse_path.hpp"
#include "server/scene/space/model/projection.hpp"

namespace orrery::scene::space {

std::optional<std::string> eclipse_spot_at(const assets::Library& library, const ViewState& view,
                                           const picture::Viewport& viewport, const protocol::Point& at) {
  if (!view.shows(Layer::eclipse_path) || view.anchor != sky::earth_target(library) || view.landed)
    return std::nullopt;
  const Ground ground(library, view);
  const auto camera = camera_of(library, view, viewport);
  const auto hit_m = ground.hit_m(view.offset_m, camera.ray({at.x, at.y}));
  const auto path = hit_m ? almanac::eclipse_path_near(library, view.time.utc_days) : nullptr;
  if (!path) return std::nullopt;
  const protocol::Coordinates place = ground.coordinates(*hit_m);
  return almanac::eclipse_spot_message(*path, {place.latitude_deg, place.longitude_deg});
}

}  // namespace orrery::scene::space
