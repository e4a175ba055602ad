#include <algorithm>
#include <numbers>

#include "render/gl/cover.hpp"
#include "render/gl/passes/passes.hpp"

namespace orrery::gl {
namespace {

/// In motion the map is read only at the corners of a grid, whose cells are whole blocks of the rasteriser.
/// A small picture has smaller ones, or little would be left of the Milky Way.
int sky_cell_for(const picture::Viewport& viewport) {
  return std::clamp(static_cast<int>(std::min(viewport.width, viewport.height) / 88) * 4, 12, 32);
}

void draw_sky_grid(const picture::SkyMap& sky, RenderContext& context) {
  struct Vertex {
    glm::vec2 at;
    glm::vec3 ray;
  };
  const picture::Viewport& viewport = context.viewport();
  const int sky_cell_px = sky_cell_for(viewport);
  const int columns = (viewport.width_px + sky_cell_px - 1) / sky_cell_px + 1;
  const int rows = (viewport.height_px + sky_cell_px - 1) / sky_cell_px + 1;
  std::vector<Vertex> corners;
  std::vector<char> covered;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const glm::dvec2 at{
          std::min(column * sky_cell_px, viewport.width_px) * viewport.width / viewport.width_px,
          std::min(row * sky_cell_px, viewport.height_px) * viewport.height / viewport.height_px};
      const glm::dvec3 ray = context.camera().ray(at);
      corners.push_back({at, ray});
      covered.push_back(static_cast<char>(std::ranges::any_of(
          sky.covers, [&](const picture::SphereView& cover) { return cover.hides(ray * 1e25); })));
    }
  }
  std::vector<Vertex> vertices;
  for (int row = 0; row + 1 < rows; ++row) {
    for (int first = row * columns; first + 1 < (row + 1) * columns; ++first) {
      const int below = first + columns;
      if (covered[first] && covered[first + 1] && covered[below] && covered[below + 1]) continue;
      for (const int corner : {first, first + 1, below, below, first + 1, below + 1})
        vertices.push_back(corners[corner]);
    }
  }
  context.draw<Vertex>(GL_TRIANGLES, vertices, {2, 3});
}

}  // namespace

void draw(const picture::SkyMap& sky, RenderContext& context) {
  const double pixels_round =
      2 * std::numbers::pi * context.camera().focal * context.viewport().pixel_ratio();
  const double wanted_width = pixels_round / (context.still() ? 1 : sky_cell_for(context.viewport()));
  context.texture(sky.map, wanted_width).bind_level(0, wanted_width);
  const Program& program =
      context.use("sky_map", Blend::replace, {{"STILL", context.still()}, {"NEGATIVE", sky.negative}});
  program.set("brightness", sky.brightness);
  if (context.still()) {
    Cover cover(context, glm::dmat3(1));
    cover.add({});
    cover.draw();
  } else {
    draw_sky_grid(sky, context);
  }
}

void draw(const picture::GalaxyGlow& galaxy, RenderContext& context) {
  // Nothing glows outside this sphere.
  constexpr double glow_radius = 1.15;
  const auto bounds = picture::SphereView::of(-galaxy.camera * galaxy.disc_from_world, glm::dmat3(1),
                                              glm::dvec3(glow_radius), {1, 0, 0});
  Cover cover(context, cone_rays(bounds), galaxy.disc_from_world);
  glm::length(galaxy.camera) > 1.1 * glow_radius ? cover.add_cone(1) : cover.add({});
  const double pixels_across =
      2 * context.camera().focal * context.viewport().pixel_ratio() / glm::length(galaxy.camera);
  context.texture(galaxy.face).bind_level(0, pixels_across);
  const Program& program = context.use("galaxy", Blend::screen);
  program.set("camera", glm::vec3(galaxy.camera));
  program.set("brightness", galaxy.brightness);
  program.set("grain", context.still() ? 1.0 : 0.0);
  cover.draw();
}

}  // namespace orrery::gl
