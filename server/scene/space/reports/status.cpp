#include "server/scene/space/reports/status.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

#include "server/scene/space/links/diagram_keys.hpp"
#include "server/scene/space/model/cultures.hpp"
#include "server/scene/space/model/landscapes.hpp"
#include "server/scene/space/model/projection.hpp"
#include "server/scene/space/reports/nearby.hpp"
#include "server/sky/translations.hpp"

namespace orrery::scene::space {

nlohmann::json status_of(const assets::Library& library, const LinkState& state, std::string_view language) {
  const auto id_and_name = [&](const Target& target) -> nlohmann::json {
    return {{"id", id_of(library, target)}, {"name", sky::full_name_of(library, target, language)}};
  };
  const ViewState& view = state.view;
  const bool on_ground = is_on_ground(library, view);
  nlohmann::json status{{"target", id_and_name(view.target)},
                        {"path", nlohmann::json::array()},
                        {"children", nlohmann::json::array()},
                        {"clock", state.clock.status()},
                        {"landed", view.landed},
                        {"canLand", !view.landed && has_ground(library, anchor_of(library, view.target))},
                        {"belowHorizon", target_is_down(library, view)},
                        {"tracking", state.tracking},
                        {"following", state.following},
                        {"skyView", view.sky_window},
                        {"bortle", view.bortle},
                        {"scale", view.scale}};
  status["target"]["kind"] = object_of(library, view.target)->type();
  for (std::optional step = view.target; step; step = object_of(library, *step)->parent()) {
    status["path"].insert(status["path"].begin(), id_and_name(*step));
  }
  for (const Target& child : object_of(library, view.target)->children())
    status["children"].push_back(id_and_name(child));
  for (std::size_t i = 0; i < layer_rows.size(); ++i) status["layers"][layer_rows[i].id] = view.layers[i];
  if (view.projection != Projection::perspective) status["projection"] = row_of(view.projection).name;
  if (view.tilt_rad) status["tiltDeg"] = std::round(*view.tilt_rad / astro::degree);
  if (view.chart) status["chart"] = true;
  if (view.culture) status["culture"] = slug_of_culture(library, view.culture);
  for (const DiagramKey& key : diagram_keys()) {
    if (std::string text = key.write(library, view.diagrams); !text.empty())
      status["diagrams"][key.id] = std::move(text);
  }
  if (const auto& ends = view.diagrams.ruler)
    status["rulerEnds"] = {id_and_name(ends->front()), id_and_name(ends->back())};
  if (view.landscape) status["landscape"] = landscape_of(library, view)->slug;
  if (on_ground) status["ground"] = id_of(library, view.anchor);
  if (on_ground && view.anchor == sky::earth_target(library)) {
    const protocol::Coordinates here = Ground(library, view).coordinates(view.offset_m);
    status["place"]["latitudeDeg"] = std::round(here.latitude_deg * 100) / 100;
    status["place"]["longitudeDeg"] = std::round(here.longitude_deg * 100) / 100;
    if (const auto zone = time_zone_of(library, view); !zone.empty()) status["place"]["timeZone"] = zone;
  }
  if (state.at_real_time) status["openedAtRealTime"] = true;
  if (const auto why = object_of(library, view.target)->absence(view.time)) status["notice"] = *why;
  if (!state.notice.empty()) status["notice"] = state.notice;
  return status;
}

}  // namespace orrery::scene::space
