#include "server/scene/space/drawing/painter.hpp"

#include <algorithm>
#include <deque>

#include "server/scene/space/drawing/chart/chart.hpp"
#include "server/scene/space/drawing/diagrams/diagrams.hpp"
#include "server/scene/space/drawing/lines/boundaries.hpp"
#include "server/scene/space/drawing/lines/eclipse_map.hpp"
#include "server/scene/space/drawing/lines/figures.hpp"
#include "server/scene/space/drawing/lines/grids.hpp"
#include "server/scene/space/drawing/lines/orbits.hpp"
#include "server/scene/space/drawing/lines/radiants.hpp"
#include "server/scene/space/drawing/lines/signpost.hpp"
#include "server/scene/space/drawing/seams.hpp"
#include "server/scene/space/drawing/sky/art.hpp"
#include "server/scene/space/drawing/sky/belt.hpp"
#include "server/scene/space/drawing/sky/deep_sky.hpp"
#include "server/scene/space/drawing/sky/milky_way.hpp"
#include "server/scene/space/drawing/sky/stars.hpp"
#include "server/scene/space/drawing/solids/globes.hpp"
#include "server/scene/space/drawing/solids/landscape.hpp"
#include "server/scene/space/drawing/solids/moonlight.hpp"
#include "server/scene/space/drawing/solids/names.hpp"
#include "server/scene/space/drawing/solids/places.hpp"
#include "server/scene/space/drawing/solids/suns.hpp"
#include "server/scene/space/drawing/travellers/satellites.hpp"
#include "server/scene/space/drawing/travellers/small_bodies.hpp"
#include "server/sky/translations.hpp"
#include "server/terrain/service.hpp"

namespace orrery::scene::space {

namespace {

void enlarge_marks(Canvas& canvas) {
  if (canvas.mark_scale == 1) return;
  for (WantedLabel& label : canvas.labels) {
    label.size *= canvas.mark_scale;
    // A wide gap clears a disc, which is no larger than it was.
    label.gap += std::min(label.gap, 9.0F) * (canvas.mark_scale - 1);
  }
  for (picture::Drawing& drawing : canvas.picture.drawings) {
    if (auto* lines = std::get_if<picture::Lines>(&drawing)) {
      for (picture::Segment& segment : lines->segments) segment.width *= canvas.mark_scale;
    }
  }
}

}  // namespace

struct Painter::Materials {
  explicit Materials(std::shared_ptr<const assets::Library> shared)
      : library(std::move(shared)),
        font(std::make_shared<const picture::Font>(library->font)),
        majors(*library),
        stars(*library),
        milky_way(*library),
        deep_sky(*library) {
    for (const assets::Body& body : library->bodies) {
      bodies.emplace_back(body);
      places.emplace_back(body);
    }
  }

  std::optional<LitAir> air_round_camera(const Canvas& canvas) const {
    const Solid& anchor = canvas.anchor();
    if (!anchor.target.body() || anchor.radius_px < 40 || !canvas.view.shows(Layer::atmosphere) ||
        canvas.view.chart) {
      return std::nullopt;
    }
    const AirModel* model = bodies[anchor.target.index].air(anchor);
    return model != nullptr ? std::optional(LitAir(*model, canvas, anchor)) : std::nullopt;
  }

  void draw_solids(Canvas& canvas, const Exposure& exposure) const {
    std::vector<Sun> suns;
    std::vector<double> magnitudes;
    magnitudes.reserve(canvas.solids.size());
    for (const Solid* solid : canvas.solids) {
      if (solid->is_sun()) {
        suns.emplace_back(canvas, exposure, *solid).draw_disc(canvas);
        magnitudes.push_back(suns.back().magnitude());
      } else {
        magnitudes.push_back(draw_body(canvas, exposure, *solid, bodies[solid->target.index], grain));
        for (const Sun& sun : suns) sun.draw_sliver_past(*solid, canvas);
      }
    }
    for (const Sun& sun : suns) sun.draw_glare(canvas);
    for (std::size_t index = 0; index < canvas.solids.size(); ++index) {
      const Solid& solid = *canvas.solids[index];
      name_solid(canvas, exposure, solid, magnitudes[index]);
      if (solid.target.body()) places[solid.target.index].draw(canvas, solid);
    }
  }

  std::shared_ptr<const assets::Library> library;
  std::shared_ptr<const picture::Font> font;
  MajorBodies majors;
  StarField stars;
  MilkyWay milky_way;
  DeepField deep_sky;
  std::deque<Material> bodies;
  std::deque<PlaceNames> places;
  picture::Texture grain = grain_tile();
};

Painter::Painter(std::shared_ptr<const assets::Library> library)
    : materials_(std::make_unique<const Materials>(std::move(library))) {}

Painter::~Painter() = default;

const std::shared_ptr<const picture::Font>& Painter::font() const { return materials_->font; }

picture::Picture Painter::paint_alone(const ViewState& view, const picture::Viewport& viewport,
                                      picture::Detail detail) const {
  Canvas canvas(*materials_->library, materials_->majors, view, viewport, detail);
  canvas.solids.clear();
  canvas.occluders.clear();
  const Exposure exposure(canvas, nullptr);
  Solid solid = canvas.anchor();
  if (solid.is_sun()) {
    // As if it were large, so that the filter shows its colour.
    solid.radius_px = std::max(solid.radius_px, 100.0);
    Sun(canvas, exposure, solid).draw_disc(canvas);
  } else if (solid.target.body()) {
    draw_body(canvas, exposure, solid, materials_->bodies[solid.target.index], materials_->grain);
  } else {
    SmallBodyField(canvas, exposure).draw_over_solids();
  }
  std::erase_if(canvas.picture.drawings, [](const picture::Drawing& drawing) {
    return std::holds_alternative<picture::Glow>(drawing) ||
           std::holds_alternative<picture::Sprites>(drawing);
  });
  return std::move(canvas.picture);
}

picture::Picture Painter::paint(const ViewState& view, const picture::Viewport& viewport,
                                picture::Detail detail) const {
  const terrain::Haste haste;
  Canvas canvas(*materials_->library, materials_->majors, view, viewport, detail);
  canvas.picture.font = materials_->font;
  const std::optional<LitAir> air = materials_->air_round_camera(canvas);
  Exposure exposure(canvas, air ? &*air : nullptr);
  for (const Solid* solid : canvas.solids) {
    if (!view.chart)
      exposure.dazzled = std::max(exposure.dazzled, Moonlight(canvas, exposure, *solid).dazzle());
  }

  if (view.shows(Layer::milky_way)) materials_->milky_way.draw(canvas, exposure);
  if (view.shows(Layer::deep_sky)) materials_->deep_sky.draw(canvas, exposure);
  draw_grids(canvas);
  if (view.shows(Layer::art)) draw_art(canvas, exposure);
  if (view.shows(Layer::boundaries)) draw_boundaries(canvas, exposure);
  draw_figures(canvas, exposure);
  materials_->stars.draw(canvas, exposure);
  SmallBodyField small_bodies(canvas, exposure);
  small_bodies.draw_behind_solids();
  if (view.shows(Layer::belt)) draw_kuiper_belt(canvas);
  const std::size_t behind_solids = canvas.picture.drawings.size();
  view.chart ? chart_solids(canvas, exposure) : materials_->draw_solids(canvas, exposure);
  if (view.shows(Layer::belt)) draw_belt(canvas);
  if (view.shows(Layer::orbits)) draw_orbits(canvas);
  if (view.shows(Layer::radiants)) draw_radiants(canvas, exposure);
  if (view.shows(Layer::eclipse_path)) draw_eclipse_map(canvas);
  small_bodies.draw_over_solids();
  draw_satellites(canvas, exposure);
  draw_diagrams(canvas, exposure, behind_solids);
  if (!view.chart) draw_landscape(canvas, exposure);
  draw_horizon(canvas);
  if (view.sky_window) draw_signpost(canvas);

  if (!object_of(canvas.library, view.target)->anchor() &&
      std::ranges::count(canvas.picture.objects, view.target.packed(), &picture::Object::handle) == 0) {
    canvas.add_object(view.target, canvas.system.sightline_m(view.target), 0, 0, true);
  }
  for (WantedLabel& label : canvas.labels) {
    if (label.handle == 0) continue;
    const Target named = Target::unpacked(label.handle);
    if (const std::string* name = sky::translated_name(canvas.library, named, viewport.language))
      label.text = *name;
  }
  if (view.chart) ink_chart(canvas, exposure);
  enlarge_marks(canvas);
  finish_edges(canvas.picture);
  place_labels(canvas.labels, canvas.picture);
  return std::move(canvas.picture);
}

}  // namespace orrery::scene::space
