#include "render/picture/sky_image.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "render/gl/passes/passes.hpp"

namespace orrery::gl {
namespace {

struct PatchVertex {
  glm::vec3 clip;
  glm::vec2 corner;
  glm::vec3 colour;
};

/// How many real pixels the image's width would take, were it seen squarely in the middle of the picture.
double patch_width_px(const picture::ImagePatch& patch, const RenderContext& context) {
  const glm::dmat3& edges = patch.world_from_image;
  return glm::length(edges[0]) / glm::length(edges * glm::dvec3(0.5, 0.5, 1)) * context.camera().focal *
         context.viewport().pixel_ratio();
}

constexpr std::array<glm::vec2, 6> box_corners{{{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}}};

/// In cells so small that each is as good as flat. One that a panorama's edge cuts goes on both sides.
void add_curved_patch(std::vector<PatchVertex>& vertices, const picture::ImagePatch& patch,
                      const picture::Camera& camera) {
  constexpr double widest_cell_rad = 0.05;
  const glm::dmat3& edges = patch.world_from_image;
  const double span_rad = glm::length(edges[0] + edges[1]) / glm::length(edges * glm::dvec3(0.5, 0.5, 1));
  const int cells = static_cast<int>(std::clamp(std::ceil(span_rad / widest_cell_rad), 1.0, 24.0));
  const bool wraps = camera.projection == picture::Projection::panorama;
  for (int cell = 0; cell < cells * cells; ++cell) {
    std::array<glm::vec2, 6> uvs{};
    std::array<glm::dvec2, 6> points{};
    bool whole = true;
    for (std::size_t i = 0; i < 6 && whole; ++i) {
      uvs[i] =
          (glm::vec2(glm::ivec2(cell % cells, cell / cells)) + box_corners[i]) / static_cast<float>(cells);
      const auto at = camera.project(edges * glm::dvec3(uvs[i], 1));
      points[i] = at.value_or(glm::dvec2(0));
      if (wraps) points[i].x = points[0].x + std::remainder(points[i].x - points[0].x, camera.wrap_px());
      // Behind a fisheye, a cell would be torn across the whole disc.
      whole = at && (wraps || glm::distance(points[i], points[0]) < camera.focal);
    }
    for (const double turns : {0.0, -1.0, 1.0}) {
      const glm::dvec2 shift{turns * camera.wrap_px(), 0};
      if (!whole || (turns != 0 && !(wraps && camera.sees(points[0] + shift, camera.focal)))) continue;
      for (std::size_t i = 0; i < 6; ++i)
        vertices.push_back({{(points[i] + shift) / camera.centre - 1.0, 1}, uvs[i], patch.colour});
    }
  }
}

void add_patch(std::vector<PatchVertex>& vertices, const picture::ImagePatch& patch,
               const picture::Camera& camera) {
  if (camera.curved()) return add_curved_patch(vertices, patch, camera);
  const double unit = glm::length(patch.world_from_image[2]);
  const auto add_box = [&](const glm::vec2& first, const glm::vec2& size) {
    for (const glm::vec2& corner : box_corners) {
      const glm::vec2 uv = first + corner * size;
      const glm::dvec3 eye = patch.world_from_image * glm::dvec3(uv, 1) / unit * camera.world_from_eye;
      vertices.push_back(
          {{glm::dvec2(eye.x, -eye.y) * camera.focal / camera.centre, -eye.z}, uv, patch.colour});
    }
  };
  if (~patch.lit_cells == 0) return add_box({0, 0}, {1, 1});
  for (unsigned cell = 0; cell < 64; ++cell) {
    if ((patch.lit_cells >> cell & 1U) != 0)
      add_box(glm::vec2(cell & 7U, cell >> 3U) / 8.0F, glm::vec2(0.125F));
  }
}

void draw_sky_image(const picture::SkyImage& image, RenderContext& context) {
  const MipTexture& texture = context.texture(image.image);
  if (texture.width() == 1) return;  // The black stand-in.

  // In motion each draw reads one level, so the patches go in sets of about one size.
  std::map<int, std::vector<PatchVertex>> by_width_px;
  for (const picture::ImagePatch& patch : image.patches) {
    const double width_px = std::clamp<double>(patch_width_px(patch, context), 1, 2 * texture.width());
    const double level = context.still() ? 0 : std::round(std::log2(texture.width() / width_px));
    add_patch(by_width_px[static_cast<int>(texture.width() / std::exp2(level))], patch, context.camera());
  }
  const Program& program =
      context.use("sky_image", Blend::screen,
                  {{"STILL", context.still()}, {"SMOOTH", context.still()}, {"GREY", image.grey}});
  program.set("size", glm::vec2(texture.width(), texture.height()));
  program.set("saturation", image.saturation);
  program.set("black", image.black);
  for (const auto& [width_px, vertices] : by_width_px) {
    context.still() ? texture.bind(0) : texture.bind_level(0, width_px);
    context.draw<PatchVertex>(GL_TRIANGLES, vertices, {3, 2, 3});
  }
}

}  // namespace

void draw(const picture::SkyImages& images, RenderContext& context) {
  bool missing = false;
  for (const picture::SkyImage& image : images.images) {
    try {
      context.texture(image.image);
    } catch (const MapMissing&) {
      missing = true;
    }
  }
  if (missing) throw MapMissing();
  for (const picture::SkyImage& image : images.images) draw_sky_image(image, context);
}

}  // namespace orrery::gl
