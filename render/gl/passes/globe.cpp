#include <numbers>

#include "render/gl/cover.hpp"
#include "render/gl/passes/far_haze.hpp"
#include "render/gl/passes/passes.hpp"
#include "render/gl/passes/shadows.hpp"

namespace orrery::gl {
namespace {

using Alpha = picture::Surface::Alpha;

enum GlobeUnit : unsigned char { map_unit, normals_unit, clouds_unit, haze_unit, rings_unit, grain_unit };

/// How wide a map would have to be for a texel to be a pixel, where the ground is nearest.
double map_width_wanted(const picture::SphereView& view, const RenderContext& context) {
  return 2 * std::numbers::pi * context.camera().focal * context.viewport().pixel_ratio() /
         (view.distance - 1);
}

void set_haze(const Program& program, const picture::GroundHaze& haze, bool from_afar,
              RenderContext& context) {
  from_afar ? context.bind_unfiltered_table(haze_unit, far_haze(haze.table))
            : context.bind_table(haze_unit, haze.table);
  program.set("haze_table", int{haze_unit});
  program.set("haze_inset", 0.5F / glm::vec2(haze.table.columns, haze.table.rows));
  program.set("zenith_depth", haze.zenith_depth);
  program.set("max_air_mass", picture::GroundHaze::max_air_mass);
  program.set("horizon_term", std::pow(2.0 / haze.horizon_air_mass, 2));
  program.set("skylight", haze.skylight);
  program.set("twilight", haze.twilight);
  program.set("haze_shadowed", haze.shadowed ? 1.0 : 0.0);
}

void set_ring_profile(const Program& program, const picture::RingProfile& profile, RenderContext& context) {
  const MipTexture& texture = context.texture(profile.texture);
  texture.bind(rings_unit);
  program.set("ring_profile", int{rings_unit});
  program.set("ring_span", glm::vec3(profile.inner, 1 / (profile.outer - profile.inner), texture.width()));
}

void set_grain(const Program& program, const picture::Grain& grain, RenderContext& context) {
  context.texture(grain.tile).bind(grain_unit);
  program.set("grain_tile", int{grain_unit});
  program.set("grain_u", grain.u_axis);
  program.set("grain_v", grain.v_axis);
  program.set("grain_sizes", grain.sizes);
  program.set("near_ground", grain.near_ground);
}

}  // namespace

void draw(const picture::Globe& globe, RenderContext& context) {
  Cover cover(context, cone_rays(globe.view));
  cover.add_cone(1);
  if (cover.empty()) return;

  const picture::Surface& surface = globe.surface;
  const double wanted_width = map_width_wanted(globe.view, context);
  const bool still = context.still();
  const bool from_afar = !still && globe.view.distance > 1.5;
  const bool has_clouds = surface.clouds && globe.cloud_opacity > 0;
  const bool clouds_in_map = has_clouds && !still && globe.cloud_opacity == 1;
  const double read_width = wanted_width * (still ? 1 : 0.8);
  const MipTexture& map = context.texture(clouds_in_map ? surface.clouded_map : surface.map, read_width);
  const Program& program =
      context.use("globe", Blend::over,
                  {{"STILL", still},
                   {"AFAR", from_afar},
                   {"SMALL", from_afar && wanted_width < 2500},
                   {"LUNAR", surface.lunar > 0},
                   {"SMOOTH", still && wanted_width > 2.5 * map.width()},
                   {"NORMALS", still && surface.normals},
                   {"SLOPE", !still && surface.alpha == Alpha::east_slope},
                   {"WATER", surface.alpha == Alpha::water_and_lights},
                   {"CLOUDS", has_clouds && !clouds_in_map},
                   {"HAZE", globe.haze.has_value()},
                   {"SHADOWS", static_cast<int>(globe.shadows.size())},
                   {"PLANETSHINE", globe.planetshine.g > 1e-4F},
                   {"ROUND", !still && std::min(globe.view.shape.y, globe.view.shape.z) > 0.995},
                   {"RING_SHADOW", globe.ring_shadow.has_value()},
                   {"GRAIN", globe.grain.has_value()}});
  const auto bind = [&](const char* sampler, const char* size, GlobeUnit unit, const MipTexture& texture) {
    still ? texture.bind(unit) : texture.bind_level(unit, read_width);
    program.set(sampler, int{unit});
    program.set(size, glm::vec2(texture.width(), texture.height()));
  };
  bind("map", "map_size", map_unit, map);
  if (still && surface.normals)
    bind("normals", "normals_size", normals_unit, context.texture(surface.normals, wanted_width));
  if (has_clouds && !clouds_in_map)
    bind("clouds", "clouds_size", clouds_unit, context.texture(surface.clouds, read_width));

  set_sphere(program, globe.view);
  program.set("shape", glm::vec3(globe.view.shape));
  program.set("over_shape", glm::vec3(1.0 / globe.view.shape));
  program.set("map_stretch", glm::vec3(surface.geodetic ? 1.0 / globe.view.shape : globe.view.shape));
  program.set("lunar", surface.lunar);
  program.set("to_sun", globe.to_sun);
  program.set("sunlight", globe.sunlight);
  program.set("to_planet", globe.to_planet);
  program.set("planetshine", globe.planetshine);
  program.set("ambient", globe.ambient);
  program.set("cloud_opacity", globe.cloud_opacity);
  program.set("lights", globe.lights);
  program.set("opacity", globe.opacity);
  set_shadows(program, globe.shadows);
  if (globe.haze) set_haze(program, *globe.haze, from_afar, context);
  if (globe.ring_shadow) set_ring_profile(program, *globe.ring_shadow, context);
  if (globe.grain) set_grain(program, *globe.grain, context);
  cover.draw();
}

void draw(const picture::Rings& rings, RenderContext& context) {
  // A ray meets the plane at (x, y) / z of its image under this matrix.
  const picture::SphereView& view = rings.view;
  const glm::dvec3 camera = -view.body_from_axis[2] * view.distance;
  const glm::dmat3 axis_from_cone{{1 / view.tangent, 0, 0}, {0, 1 / view.tangent, 0}, {0, 0, 1}};
  const glm::dmat3 plane_from_body{{camera.z, 0, 0}, {0, camera.z, 0}, {-camera.x, -camera.y, -1}};
  const glm::dmat3 plane_from_world =
      plane_from_body * view.body_from_axis * axis_from_cone * cone_rays(view) * std::copysign(1.0, camera.z);
  Cover cover(context, plane_from_world, cone_rays(view));
  cover.add_cone(rings.profile.outer);
  if (cover.empty()) return;

  const Program& program = context.use("rings", Blend::over);
  set_sphere(program, view);
  set_ring_profile(program, rings.profile, context);
  program.set("shape", glm::vec3(view.shape));
  program.set("camera", glm::vec3(camera));
  program.set("to_sun", rings.to_sun);
  program.set("sunlight", rings.sunlight);
  program.set("opacity", rings.opacity);
  cover.draw();
}

void draw(const picture::StarDisc& star, RenderContext& context) {
  Cover cover(context, cone_rays(star.view));
  cover.add_cone(1);
  if (cover.empty()) return;
  const double cell_px = map_width_wanted(star.view, context) / (2 * std::numbers::pi * star.cells);
  const Program& program = context.use("star", Blend::over, {{"CELLS", cell_px > 0.4}});
  set_sphere(program, star.view);
  program.set("light", star.light);
  program.set("cells", star.cells);
  program.set("phase", star.phase);
  program.set("opacity", star.opacity);
  cover.draw();
}

}  // namespace orrery::gl
