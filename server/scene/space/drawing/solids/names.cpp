#include "server/scene/space/drawing/solids/names.hpp"

#include <algorithm>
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
  canvas.add(picture::Sprite{.at = at, .sigma = 1.1F, .peak = glm::vec3(gold) * presence});
}

/// How much a body too faint to see still deserves a dot and a name.
float charted(const Canvas& canvas, const Solid& solid) {
  return solid.is_sun() ? 1 : orbit_presence(canvas, solid.target.index);
}

}  // namespace

void name_solid(Canvas& canvas, const Exposure& exposure, const Solid& solid, double magnitude) {
  const bool is_target = solid.target == canvas.view.target;
  const auto at = canvas.on_screen(solid.sightline_m);
  if (!at) {
    if (is_target) canvas.add_object(solid.target, solid.sightline_m, solid.radius_px, 0, true);
    return;
  }
  const bool is_star = solid.target.star().has_value();
  const assets::Body& body = canvas.library.bodies[is_star ? 0 : solid.target.index];
  const float clear = canvas.in_the_clear(solid);
  const auto seen = crosses_sun(canvas, solid)
                        ? fade(solid.radius_px, 0.2, 0.5)
                        : static_cast<float>(glm::smoothstep(1.5, 3.0, exposure.star_limit_mag - magnitude));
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
  // From among the galaxies, the Milky Way's name takes over from the Sun's.
  const float near_home = is_target ? 1 : fade(solid.distance_m / astro::light_year_m, 1.2e6, 7e5);
  presence *= clear * near_home;
  const double size_rank = std::log10(body.radii_m.x);
  canvas.add_object(solid.target, solid.sightline_m, solid.radius_px, 10 + size_rank, presence <= 0);

  const float home = !is_star && body.parent < 0
                         ? fade(solid.distance_m / astro::light_year_m, 60, 300) * clear * near_home
                         : 0;
  if (home > 0 && canvas.view.shows(Layer::milky_way)) mark_home(canvas, *at, home);
  if (!canvas.view.shows(is_star ? Layer::star_names : Layer::names)) return;

  const glm::vec3 colour = glm::mix(body.colour, glm::vec3(1), 0.62F);
  const bool featured = is_star || canvas.is_featured(solid.target.index);
  if (const float dot = (1 - seen) * presence * fade(solid.radius_px, featured ? 2 : 5, featured ? 0.8 : 2);
      dot > 0) {
    canvas.add(picture::Sprite{
        .at = *at, .sigma = featured ? 0.9F : 0.7F, .peak = colour * ((featured ? 0.85F : 0.6F) * dot)});
  }
  // One of a crowd is named only when it can truly be seen.
  if (!featured)
    presence *= std::max(canvas.system.scale().is_true() ? seen : 0, fade(solid.radius_px, 3, 6));
  if (presence <= 0) return;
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
       .either_side = true,
       .handle = solid.target.packed()});
}

}  // namespace orrery::scene::space
