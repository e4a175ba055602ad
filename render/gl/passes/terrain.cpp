#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include <glm/matrix.hpp>

#include "render/gl/fence.hpp"
#include "render/gl/passes/passes.hpp"
#include "render/gl/passes/shadows.hpp"
#include "render/gl/patch_uploads.hpp"
#include "render/gl/supersampling.hpp"

namespace orrery::gl {
namespace {

enum TerrainUnit : unsigned char { patch_unit, sunlit_unit, terrain_haze_unit };

void set_terrain_haze(const Program& program, const picture::Terrain& terrain,
                      const picture::TerrainHaze& haze, const picture::GroundHaze& ground,
                      RenderContext& context) {
  context.bind_table(terrain_haze_unit, haze.table);
  program.set("haze_table", int{terrain_haze_unit});
  program.set("haze_inset", 0.5F / glm::vec2(haze.table.columns, haze.table.rows));
  program.set("widest", haze.widest_rad);
  program.set("gas", haze.gas_per_m);
  program.set("dust", haze.dust_per_m);
  program.set("scale_heights", haze.scale_heights_m);
  program.set("haze_share", haze.share);
  program.set("top", haze.top_m);
  program.set("below", glm::vec3(-terrain.globe.view.body_from_axis[2]));
  program.set("towards_sun", glm::vec3(terrain.globe.view.body_from_axis[0]));
  program.set("horizon_term", std::pow(2.0 / ground.horizon_air_mass, 2));
  program.set("skylight", ground.skylight);
  program.set("twilight", ground.twilight);
  program.set("haze_shadowed", ground.shadowed ? 1.0 : 0.0);
}

const Program& use_terrain(const picture::Terrain& terrain, RenderContext& context) {
  const picture::Globe& globe = terrain.globe;
  const Program& program =
      context.use("terrain", Blend::replace,
                  {{"STILL", context.still()},
                   {"PROJECTION", static_cast<int>(context.camera().projection)},
                   {"LUNAR", globe.surface.lunar > 0},
                   {"WATER", globe.surface.alpha == picture::Surface::Alpha::water_and_lights},
                   {"CLOUDS", globe.surface.clouds && globe.cloud_opacity > 0},
                   {"HAZE", terrain.haze.has_value()},
                   {"SHADOWS", static_cast<int>(globe.shadows.size())}});
  program.set("maps", int{patch_unit});
  program.set("sunlit", int{sunlit_unit});
  program.set("radius", terrain.radii_m.x);
  program.set("shape", glm::vec3(terrain.radii_m / terrain.radii_m.x));
  program.set("pixel_angle", 1 / context.camera().focal);
  program.set("to_sun", globe.to_sun);
  program.set("sunlight", globe.sunlight);
  program.set("to_planet", globe.to_planet);
  program.set("planetshine", globe.planetshine);
  program.set("ambient", globe.ambient);
  program.set("lunar", globe.surface.lunar);
  program.set("cloud_opacity", globe.cloud_opacity);
  program.set("lights", globe.lights);
  program.set("far_relief", terrain.far_relief);
  program.set("bounce", terrain.bounce);
  program.set("clear", terrain.clear_m);
  set_shadows(program, globe.shadows);
  if (terrain.haze && globe.haze) set_terrain_haze(program, terrain, *terrain.haze, *globe.haze, context);
  return program;
}

/// The texture lasts for as long as what is returned.
TextureObject bind_sunlit(const std::vector<std::uint8_t>& sunlit) {
  constexpr std::uint8_t all = 255;
  const int side = sunlit.empty() ? 1 : picture::Patch::texels + 1;
  TextureObject texture;
  glActiveTexture(GL_TEXTURE0 + sunlit_unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  filter_bilinear_clamped();
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, side, side, 0, GL_RED, GL_UNSIGNED_BYTE,
               sunlit.empty() ? &all : sunlit.data());
  return texture;
}

/// Whether all of a patch lies on the wrong side of a plane, which is given in the space of
/// `clip_from_patch`.
bool lies_beyond(const picture::Patch& patch, const glm::mat4& clip_from_patch, const glm::vec3& inwards) {
  const glm::vec4 plane = glm::vec4(inwards, 0) * clip_from_patch;
  return std::ranges::all_of(
      patch.vertices, [&](const glm::vec4& vertex) { return glm::dot(plane, {glm::vec3(vertex), 1}) < 0; });
}

/// Takes metres on the body's axes to the clip space's x, y and w, or for a curved projection to the eye's
/// axes.
glm::dmat3 clip_from_body_for(const picture::Terrain& terrain, const picture::Camera& camera) {
  const glm::dvec2 scale = camera.curved() ? glm::dvec2(1) : camera.focal / camera.centre;
  // The scale keeps floats in range from afar.
  return glm::transpose(glm::dmat3(camera.right() * scale.x, camera.up() * -scale.y, camera.forward())) *
         terrain.world_from_body / std::max(glm::length(terrain.list->eye_m) / terrain.radii_m.x, 1.0);
}

/// Lets one batch of draws be under way while the next is made. Left alone, llvmpipe would queue all of a
/// still's triangles, at over 100 MB, and keep that memory.
class Backlog {
 public:
  void add_draw(PatchUploads& uploads) {
    constexpr int batch_draws = 32;
    if (++draws_ % batch_draws != 0) return;
    uploads.keep_only({});
    if (batch_) batch_->wait();
    batch_ = std::make_unique<Fence>();
  }

 private:
  std::unique_ptr<Fence> batch_;
  int draws_ = 0;
};

/// Those that reach the inner side of each plane.
void draw_patches_within(const picture::Terrain& terrain, const Program& program, RenderContext& context,
                         std::span<const glm::vec3> planes) {
  const glm::dvec3& eye_m = terrain.list->eye_m;
  const glm::dmat3 clip_from_body = clip_from_body_for(terrain, context.camera());
  const glm::dvec3 forward = context.camera().forward() * terrain.world_from_body;
  const double reach_m = 1.06 * std::max({terrain.radii_m.x, terrain.radii_m.y, terrain.radii_m.z});
  const double nearest_m = std::max(-glm::dot(eye_m, forward) - reach_m, 0.0);
  program.set("over_depth_range", 1.99 / std::log2(2.1 * reach_m));

  std::optional<TextureObject> sunlit;
  bool was_shaded = true;
  Backlog backlog;
  for (const picture::ShownPatch& shown : terrain.list->patches) {
    const picture::Patch& patch = *shown.patch;
    const glm::dvec3 from_eye_m = patch.origin_m - eye_m;
    glm::mat4 clip_from_patch(0);
    for (int axis = 0; axis < 3; ++axis) clip_from_patch[axis] = {clip_from_body[axis], forward[axis]};
    clip_from_patch[3] = {clip_from_body * from_eye_m, glm::dot(from_eye_m, forward) - nearest_m};
    if (std::ranges::any_of(
            planes, [&](const glm::vec3& plane) { return lies_beyond(patch, clip_from_patch, plane); }))
      continue;
    const bool is_shaded = !shown.sunlit.empty();
    if (context.still() && (is_shaded || was_shaded)) sunlit = bind_sunlit(shown.sunlit);
    was_shaded = is_shaded;
    const float skirt_m = 4 * std::min(patch.texel_m, 1500.0F) + 3 * patch.error_m[1];
    program.set("clip_from_patch", clip_from_patch);
    program.set("from_eye", glm::vec4(from_eye_m, skirt_m));
    program.set("origin", glm::vec4(patch.origin_m / terrain.radii_m.x, is_shaded ? 1 : 0));
    program.set("sun_lean", terrain.globe.to_sun * patch.lean);
    glActiveTexture(GL_TEXTURE0 + patch_unit);
    context.patch_uploads().draw(shown);
    if (context.still()) backlog.add_draw(context.patch_uploads());
  }
}

void draw_patches(const picture::Terrain& terrain, RenderContext& context, int first_row, int row_count) {
  constexpr int skirt_rows = 8;
  const Program& program = use_terrain(terrain, context);
  const picture::Camera& camera = context.camera();
  const int rows = context.viewport().height_px;
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_GREATER);
  glEnable(GL_CULL_FACE);
  glFrontFace(GL_CW);
  if (camera.curved()) glEnable(GL_CLIP_DISTANCE0);
  program.set("bending", glm::vec4(camera.focal / camera.centre, 1 + camera.bend, camera.lift_rad));
  if (camera.projection == picture::Projection::panorama) {
    for (const float half : {-1.0F, 1.0F}) {
      program.set("half_way", half);
      draw_patches_within(terrain, program, context, std::array{glm::vec3(half, 0, 0)});
    }
  } else if (camera.curved() || row_count == rows) {
    draw_patches_within(terrain, program, context, {});
  } else {
    const auto in_clip = [&](int row) { return 2.0 * row / rows - 1; };
    draw_patches_within(terrain, program, context,
                        std::array{glm::vec3(0, 1, -in_clip(first_row - skirt_rows)),
                                   glm::vec3(0, -1, in_clip(first_row + row_count + skirt_rows))});
  }
  for (const GLenum feature : {GL_CLIP_DISTANCE0, GL_CULL_FACE, GL_DEPTH_TEST}) glDisable(feature);
}

}  // namespace

void draw(const picture::Terrain& terrain, RenderContext& context) {
  if (!terrain.list->ready) context.wait_for(terrain.load);
  if (terrain.load && !context.still()) context.sharpen_with(terrain.load);
  if (terrain.list->patches.empty()) {
    // A still has none when it looks away from the ground.
    if (terrain.load && !context.still()) draw(terrain.globe, context);
    return;
  }
  if (context.still()) {
    supersample(context,
                [&](int first_row, int row_count) { draw_patches(terrain, context, first_row, row_count); });
    return;
  }
  context.patch_uploads().keep_only(terrain.list->patches);
  glClear(GL_DEPTH_BUFFER_BIT);
  draw_patches(terrain, context, 0, context.viewport().height_px);
}

}  // namespace orrery::gl
