#include "server/scene/space/drawing/diagrams/diagrams.hpp"

#include "server/scene/common/controls.hpp"
#include "server/scene/space/drawing/lines/grids.hpp"

namespace orrery::scene::space {
namespace {

void draw_layered_diagrams(Canvas& canvas, bool on_ground, picture::Fills& fills) {
  const ViewState& view = canvas.view;
  if (on_ground && view.shows(Layer::horizon_grid)) draw_horizon_grid(canvas);
  if (on_ground && view.shows(Layer::meridian)) draw_meridian(canvas);
  if (on_ground && view.shows(Layer::analemma)) draw_analemma(canvas);
  for (const Solid* solid : canvas.solids) {
    if (!solid->is_sun() && canvas.is_chosen(solid->target.index)) draw_body_marks(canvas, *solid);
  }
  // The schematic system has circles for orbits, and no shadows.
  if (!canvas.system.scale().is_true()) return;
  if (view.shows(Layer::shadows)) draw_shadow_cones(canvas, fills);
  if (!on_ground && (view.shows(Layer::foci) || view.shows(Layer::speed) || view.shows(Layer::areas)))
    draw_orbit_marks(canvas, fills);
}

}  // namespace

void draw_diagrams(Canvas& canvas, const Exposure& exposure, std::size_t behind_solids) {
  const ViewState& view = canvas.view;
  const Diagrams& diagrams = view.diagrams;
  const auto on_ground = [&] { return is_on_ground(canvas.library, view); };
  const auto add_behind = [&](picture::Drawing drawing) {
    auto& drawings = canvas.picture.drawings;
    drawings.insert(drawings.begin() + static_cast<std::ptrdiff_t>(behind_solids), std::move(drawing));
  };
  if ((view.layers.to_ullong() & layers_in(LayerGroup::diagram, layer_rows)) != 0) {
    picture::Fills fills;
    draw_layered_diagrams(canvas, on_ground(), fills);
    if (!fills.corners.empty()) add_behind(std::move(fills));
  }
  if (diagrams.star_trails_s > 0 && on_ground()) add_behind(star_trails(canvas, exposure));
  if (!diagrams.sun_paths.empty() && on_ground()) draw_sun_paths(canvas);
  if (diagrams.trail_s > 0) draw_trail(canvas);
  if (diagrams.ruler) draw_ruler(canvas);
}

}  // namespace orrery::scene::space
