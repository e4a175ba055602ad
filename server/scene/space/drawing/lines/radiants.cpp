#include "server/scene/space/drawing/lines/radiants.hpp"

#include <cmath>

#include "server/astro/units.hpp"
#include "server/sky/showers.hpp"

namespace orrery::scene::space {

void draw_radiants(Canvas& canvas, const Exposure& exposure) {
  constexpr int rays = 10;
  const ViewState& view = canvas.view;
  const bool from_ground = view.landed && view.anchor == sky::earth_target(canvas.library);
  if (!from_ground && !view.target.index_among(sky::shower_kind)) return;
  const float night = exposure.air != nullptr ? fade(exposure.air->sky_level(), 3e-3, 3e-4) : 1;
  picture::Lines lines;
  for (int index = 0; const sky::Shower& shower : sky::all_showers(canvas.library)) {
    const Target target{&sky::shower_kind, index++};
    float presence = 1;
    if (target != view.target) {
      const double per_hour = shower.per_hour(shower.past_peak_deg(canvas.library, view.time));
      presence = from_ground && per_hour > 4 ? night * fade(per_hour, 4, 8) : 0;
    }
    if (presence <= 0) continue;
    const glm::dvec3 point_m = canvas.system.sightline_m(target);
    const auto at = canvas.on_screen(point_m, 40);
    presence *= canvas.in_the_clear(point_m);
    if (!at || presence <= 0) continue;
    const glm::vec3 ink{0.55F, 0.95F, 0.75F};
    for (int ray = 0; ray < rays; ++ray) {
      const double angle = (ray + 0.5) * 2 * astro::pi / rays;
      const glm::dvec2 out{std::cos(angle), std::sin(angle)};
      lines.segments.push_back({*at + 6.0 * out,
                                *at + (ray % 2 == 0 ? 24.0 : 17.0) * out,
                                {ink, 0.15F * presence},
                                {ink, 0.9F * presence},
                                1.2F});
    }
    canvas.labels.push_back({.text = shower.name,
                             .at = *at,
                             .gap = 28,
                             .colour = {ink, 0.9F},
                             .priority = target == view.target ? rank::target : rank::place,
                             .presence = presence,
                             .either_side = true,
                             .handle = target.packed()});
  }
  if (!lines.segments.empty()) canvas.add(std::move(lines));
}

}  // namespace orrery::scene::space
