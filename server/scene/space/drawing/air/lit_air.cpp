#include "server/scene/space/drawing/air/lit_air.hpp"

#include <cmath>

#include <glm/exponential.hpp>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/photometry.hpp"
#include "server/scene/space/drawing/shadows.hpp"

namespace orrery::scene::space {
namespace {

/// A noon sky is shown this bright; below `darkest_adapted` of it the eye adapts no further.
constexpr double shown_noon_sky = 0.28;
constexpr double darkest_adapted = 2e-5;
constexpr double adaptation = 0.7;
constexpr float haze_from_space = 0.66F;
/// Airglow and starlight, which keep the horizon in sight at night.
constexpr glm::vec3 night_sky{0.0009F, 0.0014F, 0.0028F};
/// Light that gets into the Moon's shadow sideways, as a share of what is there without it.
constexpr float umbra_light = 2.5e-4F;

bool is_small_in(const picture::Viewport& viewport, const Solid& solid) {
  return solid.radius_px * viewport.pixel_ratio() < 200 ||
         std::max(viewport.width_px, viewport.height_px) < 500;
}

}  // namespace

LitAir::LitAir(const AirModel& model, const Canvas& canvas, const Solid& solid)
    : model_(model),
      solid_(solid),
      detailed_(canvas.still() && solid.radius_px > 40),
      small_(!canvas.still() && is_small_in(canvas.picture.viewport, solid)),
      zenith_depth_(model.path(model.datum(), 1, 8).depth),
      to_sun_(sun_direction(canvas, solid)),
      immersion_(fade(solid.altitude_m() / solid.view.radius_m / (model.top() - 1), 0.9, 0.03)) {
  const glm::dvec3 sun = glm::normalize(to_sun_ / solid.view.shape * solid.view.body_from_axis);
  sun_ = {sun.x, -sun.z};
  // From space, the eye takes the colour of the light for white, and looks through some of the haze.
  ground_gain_ = glm::exp(glm::min(zenith_depth_, 0.4F) * (1.5F - immersion_));

  sky_gain_ = haze_from_space;
  if (immersion_ == 0) return;

  shadows_ = shadows_on(canvas, solid.target.index);
  const double noon = std::max(mean_sky(model.datum() + 1e-7, {0.6F, 0.8F}, false), 1e-6);
  sky_level_ = mean_sky(solid.view.distance, sun_, true) / noon;
  // Twilight drowns it, and the eye is no longer adapted to it.
  if (solid.target == sky::earth_target(canvas.library) && sky_level_ < 3e-3)
    night_glow_ = NightGlow(canvas, immersion_ * fade(sky_level_, 3e-3, 3e-5));
  // From high up the sky is black, but the eye still adapts to the ground.
  const glm::dvec3 below = -solid.view.body_from_axis[2] * solid.view.shape;
  const double sunlit = sunlit_share(shadows_, below, to_sun_);
  const double ground_level = std::max(sun_.y, 0.0F) * sunlit;
  const double adapted = std::pow(std::max(sky_level_, ground_level) + darkest_adapted, -adaptation);
  sky_gain_ *= static_cast<float>(std::pow(adapted * shown_noon_sky / noon / haze_from_space, immersion_));
  ground_gain_ *= static_cast<float>(std::pow(adapted * 1.25, immersion_));

  // The filter that shows the Sun's face darkens the sky round it too. Sunsets and totality need none,
  // and it comes off as fast as the last of the Sun goes.
  const Solid& sun_disc = canvas.body(0);
  const double off_axis = glm::distance(glm::normalize(sun_disc.centre_m), canvas.camera().forward());
  sky_gain_ *= std::pow(0.02F, sun_filter(sun_disc) * fade(off_axis / canvas.half_diagonal_rad, 2, 1) *
                                   fade(sun_.y, 0.05, 0.25) * fade(sunlit, 1e-4, 0.03));
}

LitAir::Ray LitAir::ray(double radius, double cosine, int steps, double reach) const {
  return {model_.path(radius, cosine, steps, reach), static_cast<float>(cosine)};
}

glm::vec3 LitAir::light_along(const Ray& ray, float azimuth_cosine, const glm::vec2& sun,
                              bool shadowed) const {
  const float sun_x = sun.x * azimuth_cosine;
  const float scattering =
      std::sqrt(std::max(1 - ray.cosine * ray.cosine, 0.0F)) * sun_x + ray.cosine * sun.y;
  const float gas_phase = AirModel::gas_phase(scattering);
  const glm::vec3 haze_phase = model_.haze_phase(scattering);
  glm::vec3 light{0};
  for (const AirModel::Step& step : ray.path.steps) {
    const float sun_cosine = step.up_x * sun_x + step.up_z * sun.y;
    glm::vec3 added = (step.gas * gas_phase + step.haze * haze_phase) * model_.direct(step, sun_cosine);
    const glm::vec3 diffuse = (step.gas + step.haze) * model_.diffuse(step, sun_cosine);
    added += diffuse;
    if (shadowed && !shadows_.empty()) {
      const float azimuth_sine = std::sqrt(std::max(1 - azimuth_cosine * azimuth_cosine, 0.0F));
      const glm::dvec3 point =
          glm::vec3(step.up_x * azimuth_cosine, step.up_x * azimuth_sine, -step.up_z) * step.radius;
      const double share =
          sunlit_share(shadows_, solid_.view.body_from_axis * point * solid_.view.shape, to_sun_);
      added = added * static_cast<float>(share) + diffuse * (4 * umbra_light);
    }
    light += added;
  }
  return light;
}

double LitAir::mean_sky(double radius, const glm::vec2& sun, bool shadowed) const {
  const Ray low = ray(radius, 0.2, 12);
  const glm::vec3 sum = 3.0F * light_along(ray(radius, 0.8, 12), 0, sun, shadowed) +
                        light_along(low, 0.8F, sun, shadowed) + light_along(low, -0.8F, sun, shadowed);
  return luminance(sum) / 5;
}

glm::vec3 LitAir::transmittance(const glm::dvec3& direction) const {
  return model_.transmittance(solid_.view.distance, -solid_.view.axis_direction(direction).z);
}

picture::HazeTable LitAir::empty_table() const {
  if (solid_.radius_px < 40) return {12, 12};
  if (small_) return {14, 16};
  return detailed_ ? picture::HazeTable{48, 72} : picture::HazeTable{24, 32};
}

glm::vec3 LitAir::shown_along(const Ray& ray, int column, int columns, float gain,
                              const glm::vec3& glow) const {
  const float half_sine = static_cast<float>(column) / static_cast<float>(columns - 1);
  const glm::vec3 light = light_along(ray, 1 - 2 * half_sine * half_sine, sun_, true) * gain + glow;
  // Dimming all three alike keeps a sunset's colour, and the Sun's disc brighter than the sky round it.
  return light / (1 + 0.55F * std::max({light.r, light.g, light.b}));
}

void LitAir::add_row(picture::HazeTable& table, double cosine, float gain, const glm::vec3& floor) const {
  const Ray row = ray(solid_.view.distance, cosine, detailed_ ? 20 : small_ ? 7 : 10);
  const float air_mass =
      std::min(row.path.depth.g / std::max(zenith_depth_.g, 1e-9F), picture::GroundHaze::max_air_mass);
  const glm::vec3 glow = floor * (immersion_ * std::sqrt(std::min(air_mass, 12.0F)));
  for (int column = 0; column < table.columns; ++column) {
    const glm::vec3 light = shown_along(row, column, table.columns, gain, glow);
    table.texels.emplace_back(glm::sqrt(light / (1.0F + light)),
                              std::sqrt(air_mass / picture::GroundHaze::max_air_mass));
  }
}

picture::Sky LitAir::sky(float sunlight) const {
  const picture::SphereView& view = solid_.view;
  // Angles from the nadir.
  const double limb = std::atan2(1, view.tangent);
  const double outer = view.distance > model_.top() ? std::asin(model_.top() / view.distance) : astro::pi;
  picture::Sky sky{view, empty_table(), std::tan(std::min(outer - limb, 3.0) / 2)};
  for (int row = 0; row < sky.table.rows; ++row) {
    const double root = std::max<double>(row, 0.05) / (sky.table.rows - 1);
    add_row(sky.table, -std::cos(limb + 2 * std::atan(root * root * sky.max_rise)), sunlight * sky_gain_,
            night_sky + night_glow_.shown());
  }
  return sky;
}

picture::GroundHaze LitAir::ground_haze(float sunlight) const {
  const glm::vec3 zenith_depth = model_.path(model_.datum(), 1, 24).depth;
  const double ground = model_.datum() + 1e-7;
  const auto skylight = [&](float sun_cosine) {
    const Ray up = ray(ground, 0.5, 12);
    return light_along(up, 0, {std::sqrt(std::max(1 - sun_cosine * sun_cosine, 0.0F)), sun_cosine}, false);
  };
  picture::GroundHaze haze{
      .table = empty_table(),
      .zenith_depth = zenith_depth,
      .horizon_air_mass = model_.path(ground, 0, 24).depth.g / std::max(zenith_depth.g, 1e-9F),
      .skylight = skylight(0.9F) * 1.3F,
      .shadowed = !shadows_.empty()};
  if (immersion_ > 0) {
    const glm::vec3 overhead = light_along(ray(ground, 0.5, 12), 0, sun_, true);
    haze.twilight = (overhead * ground_gain_ * (sunlight * fade(sky_level_, 0.3, 0.03)) + night_sky * 3.0F +
                     night_glow_.shown()) *
                    immersion_;
  }
  // Under terrain the smooth globe is only a stand-in, for a moment.
  if (solid_.land != nullptr) haze.table = {6, 10};
  for (int row = 0; row < haze.table.rows; ++row) {
    const double root = std::max<double>(row, 0.3) / (haze.table.rows - 1);
    const double sine = (1 - std::pow(root, 4)) / solid_.view.distance;
    add_row(haze.table, -std::sqrt(1 - sine * sine), sunlight * sky_gain_, glm::vec3(0));
  }
  return haze;
}

picture::TerrainHaze LitAir::terrain_haze(float sunlight) const {
  constexpr double beyond_horizon_rad = 0.05;
  const assets::Atmosphere& air = model_.atmosphere();
  const double eye = solid_.view.distance;
  const double ground = std::clamp(
      solid_.ground_m == 0 ? model_.datum() : 1 + solid_.ground_m / solid_.view.radius_m, 1.0, eye);
  const double horizon_rad = std::acos(ground / eye);
  picture::TerrainHaze haze{
      .table = empty_table(),
      .widest_rad = static_cast<float>(horizon_rad + beyond_horizon_rad),
      // Ozone is counted with the gas, as much as there is overhead.
      .gas_per_m = air.rayleigh_scattering +
                   air.ozone_absorption * (air.ozone_half_width_m / air.rayleigh_scale_height_m),
      .dust_per_m = air.haze_scattering + air.haze_absorption,
      .scale_heights_m = {air.rayleigh_scale_height_m, air.haze_scale_height_m},
      .top_m = static_cast<float>(air.height_m)};
  for (int row = 0; row < haze.table.rows; ++row) {
    const double arc_rad = haze.widest_rad * std::pow(std::max<double>(row, 0.5) / (haze.table.rows - 1), 2);
    // What shows from beyond the horizon is high enough to be seen just over it.
    const double end = ground / std::cos(std::max(arc_rad - horizon_rad, 0.0)) + 2e-6;
    const glm::dvec2 way{end * std::sin(arc_rad), end * std::cos(arc_rad) - eye};
    const Ray path = ray(eye, way.y / glm::length(way), detailed_ ? 20 : 10, glm::length(way));
    const glm::vec3 opacity = glm::max(1.0F - glm::exp(-path.path.depth), 1e-7F);
    for (int column = 0; column < haze.table.columns; ++column) {
      const glm::vec3 light =
          shown_along(path, column, haze.table.columns, sunlight * sky_gain_, glm::vec3(0)) / opacity;
      haze.table.texels.emplace_back(glm::sqrt(light / (1.0F + light)), 0);
    }
  }
  return haze;
}

}  // namespace orrery::scene::space
