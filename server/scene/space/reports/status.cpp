#include "server/scene/space/reports/status.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

#include "server/scene/space/reports/nearby.hpp"

namespace orrery::scene::space {
namespace {

nlohmann::json id_and_name(const assets::Library& library, const Target& target) {
  return {{"id", id_of(library, target)}, {"name", object_of(library, target)->full_name()}};
}

bool target_is_down(const assets::Library& library, const Sight& sight) {
  if (is_at_target(library, sight)) return false;
  return System(library, sight).is_below_horizon(sight.target);
}

}  // namespace

nlohmann::json status_of(const assets::Library& library, const State& state) {
  const Sight& sight = state.sight;
  const bool on_ground = is_on_ground(library, sight);
  nlohmann::json status{{"target", id_and_name(library, sight.target)},
                        {"path", nlohmann::json::array()},
                        {"children", nlohmann::json::array()},
                        {"clock", state.clock.status()},
                        {"landed", sight.landed},
                        {"canLand", !sight.landed && has_ground(library, anchor_of(library, sight.target))},
                        {"belowHorizon", on_ground && target_is_down(library, sight)},
                        {"tracking", state.tracking},
                        {"following", state.following},
                        {"skyView", sight.sky_window},
                        {"scale", sight.scale}};
  status["target"]["kind"] = object_of(library, sight.target)->type();
  for (std::optional step = sight.target; step; step = object_of(library, *step)->parent()) {
    status["path"].insert(status["path"].begin(), id_and_name(library, *step));
  }
  for (const Target& child : object_of(library, sight.target)->children())
    status["children"].push_back(id_and_name(library, child));
  for (std::size_t i = 0; i < layer_rows.size(); ++i) status["layers"][layer_rows[i].id] = sight.layers[i];
  if (on_ground) status["ground"] = id_of(library, sight.anchor);
  if (on_ground && sight.anchor == sky::earth_target(library)) {
    const protocol::Coordinates here = Ground(library, sight).coordinates(sight.offset_m);
    status["place"]["longitudeDeg"] = std::round(here.longitude_deg * 100) / 100;
    if (const auto zone = time_zone_of(library, sight); !zone.empty()) status["place"]["timeZone"] = zone;
  }
  if (state.at_real_time) status["openedAtRealTime"] = true;
  if (!state.notice.empty()) status["notice"] = state.notice;
  return status;
}

}  // namespace orrery::scene::space
