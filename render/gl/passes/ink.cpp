#include <array>
#include <numbers>

#include "render/gl/cover.hpp"
#include "render/gl/passes/passes.hpp"

namespace orrery::gl {

void draw(const picture::Dots& dots, RenderContext& context) {
  struct Vertex {
    glm::vec2 at;
    glm::vec4 away_and_radii_px;
    glm::vec4 fill;
    glm::vec4 outline;
  };
  const auto ratio = static_cast<float>(context.viewport().pixel_ratio());
  std::vector<Vertex> vertices;
  vertices.reserve(dots.dots.size() * 6);
  for (const picture::Dot& dot : dots.dots) {
    for (const glm::vec2 corner : {glm::vec2{-1, -1}, {1, -1}, {-1, 1}, {-1, 1}, {1, -1}, {1, 1}}) {
      const glm::vec2 away = corner * (dot.radius + 1 / ratio);
      vertices.push_back({dot.at + away, glm::vec4(away, dot.radius - dot.outline, dot.radius) * ratio,
                          dot.fill, dot.outline_colour});
    }
  }
  context.use("dot", Blend::over);
  context.draw<Vertex>(GL_TRIANGLES, vertices, {2, 4, 4, 4});
}

void draw(const picture::Silhouette& silhouette, RenderContext& context) {
  Cover cover(context, cone_rays(silhouette.view));
  cover.add_cone(1);
  if (cover.empty()) return;
  const Program& program = context.use("silhouette", Blend::over);
  program.set("fill", silhouette.fill);
  program.set("outline", silhouette.outline_colour);
  program.set("outline_width", silhouette.outline);
  cover.draw();
}

void draw(const picture::Surround& surround, RenderContext& context) {
  /// As shaders/line.glsl takes it: the edge is soft where `across` comes to `reach`.
  struct Vertex {
    glm::vec2 at;
    glm::vec2 across_and_reach_px;
    glm::vec4 colour;
  };
  const picture::Camera& camera = context.camera();
  const double depth = glm::length(camera.centre);
  const auto depth_px = static_cast<float>(depth * context.viewport().pixel_ratio());
  std::vector<Vertex> vertices;
  const auto add_band = [&](const std::array<glm::dvec2, 2>& edge,
                            const std::array<glm::dvec2, 2>& outwards) {
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
      const bool outer = corner >= 2;
      vertices.push_back({edge.at(corner % 2) + outwards.at(corner % 2) * (outer ? depth : 0),
                          {outer ? 0 : depth_px, depth_px},
                          {surround.colour, 1}});
    }
  };
  if (camera.projection == picture::Projection::fisheye) {
    constexpr int sides = 360;
    const auto towards = [](int side) {
      const double angle = 2 * std::numbers::pi * (side % sides) / sides;
      return glm::dvec2(std::cos(angle), std::sin(angle));
    };
    for (int side = 0; side < sides; ++side) {
      add_band({camera.centre + towards(side) * camera.rim_px(),
                camera.centre + towards(side + 1) * camera.rim_px()},
               {towards(side), towards(side + 1)});
    }
  } else if (camera.projection == picture::Projection::panorama) {
    for (const double side : {-1.0, 1.0}) {
      const double y = camera.centre.y + camera.lift_rad * camera.focal + side * camera.wrap_px() / 4;
      add_band({{{0, y}, {2 * camera.centre.x, y}}}, {{{0, side * 2}, {0, side * 2}}});
    }
  }
  context.use("line", Blend::over);
  context.draw<Vertex>(GL_TRIANGLES, vertices, {2, 2, 4});
}

}  // namespace orrery::gl
