#include "server/scene/space/drawing/solids/relief.hpp"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/solids/landscape.hpp"
#include "server/terrain/selection.hpp"
#include "server/terrain/sight.hpp"

namespace orrery::scene::space {
namespace {

/// The width of the maps that show a body from afar.
constexpr double far_map_px = 4096;

double enlargement_of(const Solid& solid) { return solid.seen.radii_m.x / solid.land->radii_m().x; }

terrain::Outlook outlook_on(const Canvas& canvas, const Solid& solid, const picture::Terrain& terrain) {
  constexpr double most_px = 2.1e6;
  const picture::Camera& camera = canvas.camera();
  const picture::Viewport& viewport = canvas.picture.viewport;
  const Solid& sun = canvas.body(0);
  // The patches of a very large picture would not fit in memory.
  const double sharpness = std::min(std::sqrt(most_px / viewport.width_px / viewport.height_px), 1.0);
  // From the ground at night, little of it shows but its skyline.
  const bool is_night = solid.altitude_m() < 2000 &&
                        glm::dot(solid.view.body_from_axis[2], glm::dvec3(terrain.globe.to_sun)) > 0.14;
  terrain::Outlook outlook{
      .eye_m = eye_on_land_m(solid),
      .pixel_rad = 1 / (camera.focal * viewport.pixel_ratio() * sharpness),
      .texel_px = (canvas.still() ? 1.5 : 2.4) * (is_night ? 2 : 1),
      .looks = solid.land->looks(canvas.view.time.utc_days, canvas.view.shows(Layer::borders)),
      .to_sun = glm::normalize(glm::dvec3(terrain.globe.to_sun)),
      .sun_radius_rad = sun.view.radius_m / glm::distance(sun.centre_m, solid.centre_m)};
  if (camera.curved()) {
    outlook.ahead = solid.on_body(camera.forward());
    outlook.reach_rad = camera.reach_rad();
    return outlook;
  }
  const std::array<glm::dvec2, 4> corners{
      {{0, 0}, {viewport.width, 0}, {viewport.width, viewport.height}, {0, viewport.height}}};
  for (std::size_t side = 0; side < corners.size(); ++side) {
    const glm::dvec3 inwards = glm::cross(camera.ray(corners[side]),
                                          camera.ray(corners[(side + 1) % 4]) - camera.ray(corners[side]));
    outlook.sides[side] = glm::normalize(inwards * terrain.world_from_body);
  }
  return outlook;
}

}  // namespace

void give_relief(const Canvas& canvas, const glm::dvec3& to_sun_m, Solid& solid) {
  if (!solid.target.body() || !canvas.library.bodies[solid.target.index].terrain) return;
  const auto reshape = [&](double level_m) {
    solid.view = picture::SphereView::of(solid.centre_m, solid.seen.icrf_from_body,
                                         solid.seen.radii_m + level_m, to_sun_m);
    solid.depth_m = solid.distance_m * solid.view.tangent / solid.view.distance;
  };
  const bool is_underfoot = solid.target == canvas.view.anchor && solid.view.distance < 1.2;
  const auto ground_level_m = [&] {
    return Ground(canvas.library, canvas.view).level_below_m(canvas.view.offset_m);
  };
  // A photograph has a skyline of its own.
  if (!canvas.view.shows(Layer::terrain) || canvas.view.chart ||
      (is_underfoot && shown_landscape(canvas.library, canvas.view) != nullptr)) {
    if (is_underfoot) reshape(ground_level_m());
    return;
  }
  const assets::Terrain& facts = *canvas.library.bodies[solid.target.index].terrain;
  const double wanted_px = 2 * astro::pi * canvas.camera().focal * canvas.picture.viewport.pixel_ratio() /
                           (solid.view.distance - 1);
  // Only the patches have borders, and the administrator's own colours.
  const bool differs = facts.own_colour || (canvas.view.shows(Layer::borders) && !facts.borders.empty());
  if (solid.view.distance > 1.2 &&
      (differs ? solid.radius_px < 100 : wanted_px < (canvas.still() ? 1.25 : 2) * far_map_px))
    return;
  solid.land = terrain::land_of(canvas.library, solid.target.index);
  const double floor_m = facts.lowest_m * enlargement_of(solid);
  reshape(floor_m);
  if (is_underfoot) solid.ground_m = ground_level_m() - floor_m;
}

glm::dvec3 eye_on_land_m(const Solid& solid) {
  return solid.on_body(-solid.centre_m) / enlargement_of(solid);
}

bool land_hides(const Solid& solid, const glm::dvec3& point_m) {
  const double distance_m = glm::length(point_m);
  // A place in a valley is still named over the nearest ridge.
  return terrain::distance_to_ground_m(*solid.land, eye_on_land_m(solid), solid.on_body(point_m / distance_m),
                                       0.85 * distance_m / enlargement_of(solid))
      .has_value();
}

void credit_tiles(Canvas& canvas, const Solid& solid) {
  const std::string credit = solid.land->terrain().own_credit();
  if (credit.empty() || solid.target != canvas.view.anchor) return;
  const picture::Viewport& viewport = canvas.picture.viewport;
  canvas.labels.push_back({.text = picture::Text(credit),
                           .at = {8, viewport.height - 10},
                           .gap = 1,
                           .size = 11,
                           .colour = {1, 1, 1, 0.8F},
                           .priority = rank::target + 1,
                           .fixed = true});
}

picture::Terrain terrain_of(const Canvas& canvas, const Solid& solid, picture::Globe globe, const LitAir* air,
                            float sunlight) {
  const terrain::Land& land = *solid.land;
  const double radius_m = land.radii_m().x;
  const float nearness = fade(solid.altitude_m() / solid.view.radius_m, 0.3, 0.01);
  picture::Terrain terrain{.globe = std::move(globe),
                           .world_from_body = solid.lensing * solid.seen.icrf_from_body,
                           .radii_m = land.radii_m(),
                           .far_relief = static_cast<float>(land.terrain().far_relief),
                           .bounce = 0.06F * nearness,
                           // The clouds part below a camera that comes down to see the ground.
                           .clear_m = static_cast<float>(0.09 * radius_m)};
  if (air != nullptr) {
    terrain.haze = air->terrain_haze(sunlight);
    // The eye looks through more of the haze than a camera does, and brightens the ground once it fills the
    // view.
    terrain.haze->share = 1 - 0.4F * nearness;
    terrain.globe.sunlight *= 1 + 0.35F * nearness * (1 - air->immersion());
  } else {
    // With no sky to adapt to, the eye adapts to the ground, which a low Sun leaves dim.
    const double sun_sine = -glm::dot(solid.view.body_from_axis[2], glm::dvec3(terrain.globe.to_sun));
    terrain.globe.sunlight *= static_cast<float>(std::pow(std::max(sun_sine, 0.12) / 0.7, -0.55 * nearness));
  }
  const terrain::Outlook outlook = outlook_on(canvas, solid, terrain);
  // From lower down the smooth globe would be no better than coarse patches, and is not worth loading its
  // maps for.
  const bool is_low = solid.altitude_m() < 0.1 * radius_m;
  picture::Surface& surface = terrain.globe.surface;
  if (is_low && surface.map->stand_in)
    surface.clouded_map = surface.map = picture::Texture(surface.map->stand_in);
  const double stand_in_m = is_low ? radius_m : 1.01 * 2 * astro::pi * radius_m / far_map_px;
  terrain::Selection selection = canvas.still() ? terrain::select_all(land, outlook)
                                                : terrain::select_at_hand(land, outlook, stand_in_m);
  terrain.list = std::move(selection.list);
  terrain.load = std::move(selection.load);
  return terrain;
}

}  // namespace orrery::scene::space
