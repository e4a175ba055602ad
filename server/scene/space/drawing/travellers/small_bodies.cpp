#include "server/scene/space/drawing/travellers/small_bodies.hpp"

#include <algorithm>

#include "server/astro/units.hpp"
#include "server/scene/common/starlight.hpp"
#include "server/scene/space/drawing/travellers/comets.hpp"
#include "server/scene/space/drawing/travellers/paths.hpp"
#include "server/scene/space/drawing/travellers/rocks.hpp"
#include "server/sky/small_bodies/small_bodies.hpp"

namespace orrery::scene::space {
namespace {

glm::vec3 ink_of(const assets::SmallBody& body) {
  if (body.type == assets::SmallBody::Type::spacecraft) return {1, 0.82F, 0.5F};
  return body.type == assets::SmallBody::Type::comet ? glm::vec3(0.66F, 0.93F, 0.9F)
                                                     : glm::vec3(0.88F, 0.83F, 0.76F);
}

/// 1 where the picture is a chart that has room for something so far from the Sun.
float chart_presence(const Canvas& canvas, double from_sun_m) {
  const double apart_px = from_sun_m / canvas.body(0).distance_m * canvas.camera().focal;
  return fade(canvas.anchor().distance_m / from_sun_m, 0.5, 1.5) * fade(apart_px, 50, 110) *
         fade(canvas.view.scale, 0.9, 1);
}

}  // namespace

SmallBodyField::SmallBodyField(Canvas& canvas, const Exposure& exposure)
    : canvas_(canvas), exposure_(exposure) {
  for (const Target& chosen : {canvas.view.anchor, canvas.view.target}) {
    if (chosen.kind == &sky::small_body_kind) add(chosen.index);
  }
  if (!canvas.system.scale().is_true() || canvas.body(0).distance_m > 1e4 * astro::au_m) return;
  const auto& index = canvas.library.derived<sky::SmallBodyIndex>();
  // However long the exposure, the rest would only be more stars.
  constexpr double deepest_mag = 12;
  for (const int bright : index.bright(-canvas.origin_m(), canvas.view.time.tdb_days,
                                       std::min(exposure.star_limit_mag, deepest_mag)))
    add(bright);
  if (canvas.anchor().distance_m < 0.3 * astro::au_m || !canvas.view.shows(Layer::belt)) return;
  for (const int charted : index.charted()) add(charted);
}

void SmallBodyField::add(int index) {
  const Target target = sky::small_body_target(index);
  const assets::SmallBody& body = sky::small_body_at(canvas_.library, index);
  if (!body.exists_at(canvas_.view.time.tdb_days) || std::ranges::count(members_, &body, &Member::body) > 0)
    return;
  Member member{&body, canvas_.solid_of(target), 1,
                target == canvas_.view.target || target == canvas_.view.anchor};
  if (!member.chosen) {
    const bool on_charts =
        std::ranges::binary_search(canvas_.library.derived<sky::SmallBodyIndex>().charted(), index);
    member.charted = on_charts && canvas_.view.shows(Layer::belt)
                         ? chart_presence(canvas_, glm::distance(member.solid.centre_m, canvas_.origin_m()))
                         : 0;
  }
  members_.push_back(member);
}

void SmallBodyField::draw_globe(const Member& member) {
  const Solid& solid = member.solid;
  const float disc =
      member.body->type == assets::SmallBody::Type::spacecraft ? 0 : fade(solid.radius_px, 0.5, 1.5);
  if (disc > 0 && (solid.shape != nullptr || canvas_.may_show(solid.sightline_m, solid.seen.radii_m.x)))
    canvas_.library.derived<Rocks>().draw(canvas_, exposure_, solid.target.index, solid, disc);
}

void SmallBodyField::draw_behind_solids() {
  for (const int index : canvas_.library.bodies[0].children) {
    const auto law = sky::comet_law(canvas_.library, index);
    if (!law) continue;
    const sky::Comet comet(*law,
                           astro::state(canvas_.library.bodies[index].orbit, canvas_.view.time.tdb_days));
    draw_comet(canvas_, exposure_, comet, canvas_.body(index).centre_m);
  }
  for (const Member& member : members_) {
    if (const auto law = sky::comet_law(*member.body))
      draw_comet(canvas_, exposure_, {*law, member.body->course.state(member.solid.seen.time.tdb_days)},
                 member.solid.centre_m);
    if (member.solid.target != canvas_.view.anchor) draw_globe(member);
  }
}

float SmallBodyField::path_presence(const Member& member) const {
  const Solid& solid = member.solid;
  if (!canvas_.view.shows(Layer::orbits)) return 0;
  if (!member.chosen)
    return member.body->type == assets::SmallBody::Type::spacecraft ? 0.3F * member.charted : 0;
  // A line would scratch a portrait, and from a planet it is only a line across the sky.
  float presence = fade(solid.radius_px, 4, 0.5);
  if (const auto law = sky::comet_law(*member.body); law && canvas_.system.scale().is_true()) {
    const double tail_m = sky::Comet(*law, member.body->course.state(solid.seen.time.tdb_days)).tail_m;
    presence *=
        fade(tail_m / solid.distance_m * canvas_.camera().focal / canvas_.picture.viewport.height, 0.9, 0.4);
  }
  if (solid.target == canvas_.view.anchor) return presence;
  return presence * fade(canvas_.anchor().distance_m / std::min(solid.distance_m, astro::au_m), 0.1, 0.6);
}

void SmallBodyField::draw_over_solids() {
  Tracer tracer(canvas_, 1.15F, true);
  for (const Member& member : members_) {
    if (member.solid.target == canvas_.view.anchor) draw_globe(member);
    if (const float presence = path_presence(member); presence > 0) {
      trace_path(canvas_, tracer, *member.body, member.solid.centre_m, member.solid.seen.time.tdb_days,
                 {ink_of(*member.body), 0.55F * presence});
    }
  }
  if (picture::Lines lines = tracer.take(); !lines.segments.empty()) canvas_.add(std::move(lines));
  for (const Member& member : members_) mark(member);
}

void SmallBodyField::mark(const Member& member) {
  const assets::SmallBody& body = *member.body;
  const Solid& solid = member.solid;
  const auto at = canvas_.on_screen(solid.sightline_m);
  if (!at) {
    if (member.chosen) canvas_.add_object(solid.target, solid.sightline_m, 0, 0, true);
    return;
  }
  const double radius_px = body.type == assets::SmallBody::Type::spacecraft ? 0 : solid.radius_px;
  const float clear = canvas_.in_the_clear(solid.sightline_m,
                                           solid.target == canvas_.view.anchor ? &canvas_.anchor() : nullptr);
  const glm::dvec3 to_sun_m = canvas_.origin_m() - solid.centre_m;
  const double magnitude = sky::magnitude_of(body, to_sun_m, -solid.centre_m).value_or(99);
  const double excess = exposure_.excess_mag(magnitude);

  // Once a coma has a size in the picture, only its heart is a point.
  const auto law = sky::comet_law(body);
  const double coma_px =
      law && magnitude < exposure_.star_limit_mag
          ? sky::Comet(*law, {-to_sun_m, {}}).coma_m / solid.distance_m * canvas_.camera().focal
          : 0;
  const double point_excess =
      std::min(excess - (law ? 0.8 + 2.5 * std::log10(1 + std::min(coma_px, 200.0) / 12) : 0), 7.0);
  const float point = clear * fade(radius_px, 3.5, 0.7);
  const glm::vec3 ink = ink_of(body);
  if (point > 0 && point_excess > 0)
    canvas_.add(point_of_light(
        *at, point_excess, glm::mix(ink, glm::vec3(1), 0.5F) * exposure_.tint(solid.sightline_m) * point));

  const auto seen =
      static_cast<float>(law ? glm::smoothstep(1.0, 2.0, excess) : glm::smoothstep(3.0, 4.0, excess));
  // Near the Sun in the picture, it is lost among the planets.
  const float apart =
      member.chosen
          ? 1
          : fade(glm::length(to_sun_m) / canvas_.body(0).distance_m * canvas_.camera().focal, 10, 30);
  const float presence = std::max(seen * apart, member.charted) * clear;
  canvas_.add_object(solid.target, solid.sightline_m, radius_px, 5 - magnitude / 10,
                     clear <= 0 || (presence <= 0 && excess < 1.5));
  if (presence <= 0 || !canvas_.view.shows(Layer::names)) return;
  if (const float dot =
          member.charted * point * static_cast<float>(1 - glm::smoothstep(1.5, 3.0, point_excess));
      dot > 0)
    canvas_.add(picture::Sprite{.at = *at, .sigma = 0.9F, .peak = ink * (0.85F * dot)});
  canvas_.labels.push_back(
      {.text = name_of(canvas_.library, solid.target),
       .at = *at,
       .gap = static_cast<float>(radius_px + 8 + std::min(coma_px / 3, 24.0)),
       .size = member.chosen ? 12.5F : 11.5F,
       .colour = {glm::mix(ink, glm::vec3(1), 0.4F), member.chosen || law ? 0.95F : 0.65F},
       .priority = solid.target == canvas_.view.target ? rank::target : rank::body - (law ? 10 : 30),
       .presence = presence * fade(radius_px / canvas_.picture.viewport.height, 0.22, 0.12),
       .either_side = true,
       .handle = solid.target.packed()});
}

void draw_kuiper_belt(Canvas& canvas) {
  const double belt_px = 45 * astro::au_m / canvas.body(0).distance_m * canvas.camera().focal;
  const float presence = fade(canvas.anchor().distance_m / astro::au_m, 25, 90) * fade(belt_px, 10, 330) *
                         fade(canvas.view.scale, 0.9, 1);
  if (presence <= 0) return;
  picture::Sprites ices;
  for (const auto& [orbit, absolute_magnitude] : canvas.library.derived<assets::KuiperBelt>().members) {
    const glm::dvec3 point_m = canvas.origin_m() + astro::state(orbit, canvas.view.time.tdb_days).position_m;
    const auto at = canvas.on_screen(point_m);
    if (!at) continue;
    const float size = std::clamp((9 - absolute_magnitude) / 6, 0.1F, 1.0F);
    ices.sprites.push_back({.at = *at,
                            .sigma = 0.55F + 0.3F * size,
                            .peak = glm::vec3(0.6F, 0.74F, 0.95F) * (presence * (0.2F + 0.4F * size))});
  }
  canvas.add(std::move(ices));
}

}  // namespace orrery::scene::space
