#include "server/scene/space/drawing/solids/names.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/lines/orbits.hpp"

namespace orrery::scene::space {
namespace {

/// From among the stars, a ring shows where home is.
void mark_home(Canvas& canvas, const glm::vec2& at, float presence) {
  constexpr int sides = 24;
  constexpr float radius = 7;
  const glm::vec4 gold{1, 0.84F, 0.42F, presence};
  const auto corner = [&](int index) {
    const double angle = 2 * astro::pi * index / sides;
    return at + radius * glm::vec2(std::cos(angle), std::sin(angle));
  };
  picture::Lines ring;
  for (int side = 0; side < sides; ++side)
    ring.segments.push_back({corner(side), corner(side + 1), gold, gold, 1.4F});
  canvas.add(std::move(ring));
  canvas.add(picture::Sprites{{{.at = at, .sigma = 1.1F, .peak = glm::vec3(gold) * presence}}});
}

/// The size by which a place is ranked. Ridges and troughs are long, but few look for them.
double prominence_m(const assets::Place& place) {
  constexpr auto well_known = std::to_array<std::string_view>(
      {"crater", "mountain", "mountain range", "lava plain", "plain", "landmark", "canyon", "valleys"});
  if (place.population > 0 || place.kind.ends_with("site")) return place.diameter_m;
  return place.diameter_m * (std::ranges::find(well_known, place.kind) != well_known.end() ? 0.55 : 0.12);
}

/// How much a body too faint to see still deserves a dot and a name.
float charted(const Canvas& canvas, const Solid& solid) {
  if (solid.target.kind != Target::Kind::body) return 1;
  return solid.target.index == 0 ? 1 : orbit_presence(canvas, solid.target.index);
}

}  // namespace

void name_solid(Canvas& canvas, const Exposure& exposure, const Solid& solid, double magnitude) {
  const bool is_target = solid.target == canvas.sight.target;
  const auto at = canvas.on_screen(solid.centre_m);
  if (!at) {
    if (is_target) canvas.add_object(solid.target, solid.centre_m, solid.radius_px, 0, true);
    return;
  }
  const bool is_star = solid.target.kind == Target::Kind::star;
  const assets::Body& body = canvas.library.bodies[is_star ? 0 : solid.target.index];
  const float clear = canvas.in_the_clear(solid.centre_m, &solid);
  const auto seen = static_cast<float>(glm::smoothstep(1.5, 3.0, exposure.star_limit_mag - magnitude));
  float presence =
      std::max({seen, fade(solid.radius_px, 0.8, 2), charted(canvas, solid), is_target ? 1.0F : 0.0F});
  if (body.parent >= 0 && !is_target) {
    // It merges with what it goes round.
    const Solid& parent = canvas.body(body.parent);
    presence *= fade(
        glm::distance(solid.centre_m, parent.centre_m) / parent.distance_m * canvas.camera().focal, 6, 16);
  }
  if (body.parent > 0 && !is_target && !canvas.system.scale().is_true())
    presence *= fade(solid.radius_px, 2.5, 5);
  presence *= clear;
  const double size_rank = std::log10(body.radii_m.x);
  canvas.add_object(solid.target, solid.centre_m, solid.radius_px, 10 + size_rank, presence <= 0);

  const float home =
      !is_star && body.parent < 0 ? fade(solid.distance_m / astro::light_year_m, 60, 300) * clear : 0;
  if (home > 0 && canvas.sight.shows(Layer::milky_way)) mark_home(canvas, *at, home);
  if (!canvas.sight.shows(is_star ? Layer::star_names : Layer::names)) return;

  const glm::vec3 colour = glm::mix(body.colour, glm::vec3(1), 0.62F);
  if (const float dot = (1 - seen) * presence * fade(solid.radius_px, 2, 0.8); dot > 0) {
    canvas.add(picture::Sprites{{{.at = *at, .sigma = 0.9F, .peak = colour * (0.85F * dot)}}});
  }
  const bool minor = body.type != assets::BodyType::planet && body.type != assets::BodyType::star;
  const double extent_px = solid.radius_px * (body.rings ? body.rings->outer_m / body.radii_m.x : 1);
  canvas.labels.push_back(
      {.text = name_of(canvas.library, solid.target),
       .at = *at,
       .gap = static_cast<float>(extent_px + 6 +
                                 std::clamp(-0.5 * magnitude - 2 * std::min(magnitude + 16, 0.0), 2.0, 36.0) *
                                     fade(extent_px, 12, 5)) +
              4 * home,
       .size = minor ? 12.5F : 14,
       .colour = {colour, 0.95F},
       .priority = is_target ? rank::target : rank::body + size_rank,
       .presence = presence * fade(extent_px / canvas.picture.viewport.height, 0.22, 0.12),
       .either_side = true});
}

void name_places(Canvas& canvas, const Solid& solid) {
  constexpr double faintest_px = 16;
  constexpr std::size_t most = 150;
  if (solid.target.kind != Target::Kind::body) return;
  const assets::Body& body = canvas.library.bodies[solid.target.index];
  const double focal = canvas.camera().focal * solid.seen.radii_m.x / body.radii_m.x;
  // A whole globe is left bare; from the ground, places would pile up on the horizon.
  const float near = canvas.sight.shows(Layer::names)
                         ? fade(solid.radius_px / canvas.picture.viewport.height, 0.45, 0.7) *
                               fade(solid.altitude_m(), 300, 3000)
                         : 0;
  const auto name = [&](int index, bool is_target) {
    const assets::Place& place = body.places[index];
    const Target target{Target::Kind::place, solid.target.index, index};
    const glm::dvec3 point_m = canvas.system.position_m(target) - canvas.sight.offset_m;
    const auto at = canvas.on_screen(point_m);
    if (!at) return;
    const double distance_m = glm::length(point_m);
    const double facing = glm::dot(glm::normalize(solid.centre_m - point_m), point_m) / distance_m;
    const double size_px = prominence_m(place) * focal / distance_m;
    const float wanted =
        is_target ? 1
                  : near * fade(size_px * std::sqrt(std::max(facing, 0.0)), faintest_px, 1.5 * faintest_px);
    const float presence = wanted * fade(facing, 0.08, 0.25) * canvas.in_the_clear(point_m, &solid);
    if (presence > 0.5F || is_target) canvas.add_object(target, point_m, 0, 5, presence <= 0);
    if (presence <= 0 || !canvas.sight.shows(Layer::names)) return;
    const bool is_point = place.population > 0 || is_target;
    canvas.labels.push_back(
        {.text = is_point ? "· " + place.name : place.name,
         .at = *at - glm::dvec2(is_point ? 3 : 0, 0),
         .gap = is_point ? 1.0F : 0.0F,
         .size = 12,
         .colour = {1, 0.96F, 0.86F, 0.92F},
         .priority = is_target ? rank::target : rank::place + std::log10(prominence_m(place) + 1),
         .presence = presence});
  };

  const Target& target = canvas.sight.target;
  const int targeted =
      target.kind == Target::Kind::place && target.index == solid.target.index ? target.place : -1;
  if (targeted >= 0) name(targeted, true);
  const std::size_t before = canvas.labels.size();
  for (int index = 0; near > 0 && index < std::ssize(body.places) && canvas.labels.size() < before + most;
       ++index) {
    if (body.places[index].diameter_m * focal < faintest_px * solid.altitude_m()) break;
    if (index != targeted) name(index, false);
  }
}

}  // namespace orrery::scene::space
