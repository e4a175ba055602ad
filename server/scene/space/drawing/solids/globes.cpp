#include "server/scene/space/drawing/solids/globes.hpp"

#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/photometry.hpp"
#include "server/scene/space/drawing/shadows.hpp"
#include "server/scene/space/drawing/solids/moonlight.hpp"
#include "server/scene/space/drawing/solids/relief.hpp"
#include "server/scene/space/drawing/solids/true_shapes.hpp"

namespace orrery::scene::space {
namespace {

/// Enough to tell a night side from the sky behind it.
constexpr glm::vec3 starlight{0.0022F, 0.0026F, 0.0036F};

/// Three sizes of roughness, which hand over to one another as the camera sinks.
std::optional<picture::Grain> grain_below(const Solid& solid, const picture::Texture& tile, float strength,
                                          bool still) {
  constexpr double highest = 0.02;
  constexpr double ratio = 7;
  const double altitude = std::max(solid.view.distance - 1, 1e-7);
  // In motion it is worth its cost only near the ground.
  strength *= still ? fade(altitude, 0.6, 0.1) : fade(altitude, highest, highest / 4);
  // Ground is rougher over metres than over miles.
  strength *= glm::mix(1.0F, 0.45F, fade(altitude, 1e-4, 1e-2));
  if (strength == 0) return std::nullopt;
  const glm::dvec3 below = -solid.view.body_from_axis[2];
  const glm::dvec3 size = glm::abs(below);
  const int facing = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
  picture::Grain grain{tile, glm::vec3(0), glm::vec3(0)};
  grain.near_ground = fade(altitude, 3e-3, 1e-4);
  grain.u_axis[(facing + 1) % 3] = 1;
  grain.v_axis[(facing + 2) % 3] = 1;

  const double level = std::max(std::log(highest / altitude) / std::log(ratio), 1.0);
  const double finest = std::floor(level);
  for (int index = 0; index < 3; ++index) {
    const double tiles = std::pow(ratio, finest - index) / (1.5 * highest);
    const double weight = index > finest ? 0
                          : index == 0   ? level - finest
                          : index == 1   ? 1
                                         : 1 - (level - finest);
    grain.sizes[index] = {glm::fract(below[(facing + 1) % 3] * tiles),
                          glm::fract(below[(facing + 2) % 3] * tiles), tiles, weight * strength};
  }
  return grain;
}

void add_planetshine(picture::Globe& globe, const Canvas& canvas, const Solid& solid, float gain) {
  const int parent = canvas.library.bodies[solid.target.index].parent;
  if (!canvas.system.scale().is_true()) {
    // A model is also lit from the front, just enough to give a night side its shape.
    globe.to_planet = solid.on_body(glm::normalize(-solid.centre_m));
    globe.planetshine = glm::vec3(0.012F, 0.017F, 0.03F) * (gain * static_cast<float>(1 - canvas.view.scale));
    return;
  }
  if (parent <= 0) return;
  const glm::dvec3 to_planet = solid.on_body(glm::normalize(canvas.body(parent).centre_m - solid.centre_m));
  const float full = 0.5F - 0.5F * glm::dot(glm::vec3(to_planet), globe.to_sun);
  const glm::vec3 colour = canvas.library.bodies[parent].colour;
  globe.to_planet = to_planet;
  // A hundred times the true share, as the eye sees earthshine beside a crescent.
  globe.planetshine = glm::mix(colour * colour, glm::vec3(1), 0.5F) * (0.022F * full * full * gain);
}

/// A deck of cloud goes with the atmosphere, and thins as the camera comes down to it.
void clear_cloud_deck(Canvas& canvas, const Solid& solid, const picture::Texture& beneath,
                      picture::Globe& globe) {
  const float deck = canvas.view.shows(Layer::atmosphere) ? fade(solid.view.distance - 1, 0.08, 0.3) : 0;
  if (deck == 1) return;
  if (deck > 0) canvas.add(globe);
  globe.surface.map = beneath;
  globe.opacity *= 1 - deck;
}

void draw_globe(Canvas& canvas, const Exposure& exposure, const Solid& solid, const Material& material,
                const picture::Texture& grain, float opacity, float gain) {
  const bool ridden = exposure.air != nullptr && &exposure.air->solid() == &solid;
  // Far away, air is too thin to see, but it still colours the disc.
  std::optional<LitAir> own_air;
  if (!ridden && canvas.view.shows(Layer::atmosphere) && material.air(solid) != nullptr) {
    own_air.emplace(*material.air(solid), canvas, solid);
  }
  const LitAir* air = ridden ? exposure.air : own_air ? &*own_air : nullptr;
  const glm::vec3 tint = ridden ? glm::vec3(1) : exposure.tint(solid.limb_m(-canvas.anchor().centre_m));
  const float sunlight = material.daylight() * exposure.gain * gain;
  const float night = ridden ? 1 - air->immersion() : exposure.darkness;
  const double altitude = solid.altitude_m() / solid.view.radius_m;

  picture::Globe globe{
      .view = solid.view,
      .surface = material.surface(canvas.view.time.utc_days),
      .to_sun = sun_direction(canvas, solid),
      .sunlight = tint * tint * sunlight * (air != nullptr ? air->ground_gain() : glm::vec3(1)),
      .ambient = starlight * (exposure.gain * night),
      // Clouds are painted on the ground, so they clear as the camera comes down to them.
      .cloud_opacity = canvas.view.shows(Layer::clouds) ? fade(altitude, 0.003, 0.02) : 0,
      .lights = exposure.gain * glm::mix(0.004F, 1.0F, fade(altitude, 0.001, 0.05)),
      .opacity = opacity,
      .shadows = shadows_on(canvas, solid.target.index),
      .ring_shadow = material.rings(),
      .grain = solid.land != nullptr ? std::nullopt : grain_below(solid, grain, 0.7F, canvas.still())};
  // The umbra stays dim beside a part that burns out.
  for (picture::Shadow& shadow : globe.shadows) shadow.refracted /= std::max(gain, 1.0F);
  // A day sky drowns it.
  const float dusk = exposure.air != nullptr ? fade(exposure.air->sky_level(), 0.01, 0.001) : 1;
  add_planetshine(globe, canvas, solid, exposure.gain * dusk);
  if (air != nullptr) {
    globe.haze = air->ground_haze(sunlight);
    if (solid.radius_px > 6) {
      picture::Sky sky = air->sky(sunlight);
      sky.to_sun = globe.to_sun;
      if (!globe.haze->shadowed) sky.shadows = globe.shadows;
      canvas.add(std::move(sky));
    }
  }
  const glm::vec3 to_sun = globe.to_sun;
  if (material.beneath()) clear_cloud_deck(canvas, solid, material.beneath(), globe);
  if (solid.land != nullptr) {
    canvas.add(terrain_of(canvas, solid, std::move(globe), air, sunlight));
    credit_tiles(canvas, solid);
  } else {
    canvas.add(in_true_shape(solid, std::move(globe)));
  }
  if (!material.rings()) return;
  // Nearly edge on, they are thinner than a pixel and would break into dashes.
  const double open_px =
      2 * material.rings()->outer * solid.radius_px * std::abs(solid.view.body_from_axis[2].z);
  canvas.add(picture::Rings{solid.view, *material.rings(), to_sun, tint * tint * sunlight,
                            opacity * fade(open_px, 0.7, 5)});
}

double apparent_magnitude(const Canvas& canvas, const Solid& solid) {
  const assets::Body& body = canvas.library.bodies[solid.target.index];
  const double enlarged = solid.seen.radii_m.x / body.radii_m.x;
  return body_magnitude(body, solid.on_body(canvas.body(0).centre_m - solid.centre_m),
                        solid.on_body(-solid.centre_m) / enlarged);
}

}  // namespace

double draw_body(Canvas& canvas, const Exposure& exposure, const Solid& solid, const Material& material,
                 const picture::Texture& grain) {
  const assets::Body& body = canvas.library.bodies[solid.target.index];
  double magnitude = apparent_magnitude(canvas, solid);
  const Moonlight moonlight(canvas, exposure, solid);
  // A globe costs as much as hundreds of points, so one of a crowd stays a point for longer.
  const double size_px = solid.radius_px * (canvas.is_featured(solid.target.index) ? 1 : 0.4);
  const float disc = fade(size_px * (crosses_sun(canvas, solid) ? 3 : 1), 0.5, 1.5);
  if (disc > 0 &&
      (solid.shape != nullptr ||
       canvas.may_show(solid.sightline_m, extent_m(body) * solid.seen.radii_m.x / body.radii_m.x))) {
    draw_globe(canvas, exposure, solid, material, grain, disc, moonlight.gain());
  }
  moonlight.draw(canvas, magnitude);

  const float point = fade(size_px, 3.5, 0.7) * (1 - moonlight.presence());
  const auto at = canvas.on_screen(solid.sightline_m, 30);
  if (point == 0 || !at || magnitude >= exposure.star_limit_mag || canvas.in_the_clear(solid) == 0)
    return magnitude;
  if (body.parent > 0) {
    const double lit =
        sunlit_share(shadows_on(canvas, solid.target.index), {0, 0, 0}, sun_direction(canvas, solid));
    magnitude -= 2.5 * std::log10(std::max(lit, 1e-4));
  }
  // Moons must not outshine the planet beside them, nor enlarged bodies their own discs.
  const double in_its_sky =
      canvas.view.anchor == sky::body_target(body.parent) ? nearness_to_ground(canvas) : 0;
  const double brightest_excess =
      glm::mix(4.0, body.parent == 0 ? 99 : glm::mix(5.5, 12.5, in_its_sky), std::pow(canvas.view.scale, 16));
  const glm::vec3 colour = body.colour / std::max({body.colour.r, body.colour.g, body.colour.b, 0.01F});
  canvas.add(point_of_light(*at, std::min(exposure.excess_mag(magnitude), brightest_excess),
                            colour * exposure.tint(solid.sightline_m) * point));
  return magnitude;
}

}  // namespace orrery::scene::space
