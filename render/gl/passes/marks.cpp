#include <array>

#include "render/gl/passes/passes.hpp"

namespace orrery::gl {

void draw(const picture::Sprites& sprites, Stage& stage) {
  stage.use("sprite", Blend::add);
  stage.draw<picture::Sprite>(GL_POINTS, sprites.sprites, {2, 1, 1, 3});
}

void draw(const picture::Lines& lines, Stage& stage) {
  struct Vertex {
    glm::vec2 at;
    glm::vec2 across_and_reach_px;
    glm::vec4 colour;
  };
  const auto ratio = static_cast<float>(stage.viewport().pixel_ratio());
  picture::List<Vertex> vertices;
  vertices.reserve(lines.segments.size() * 6);
  for (const picture::Segment& segment : lines.segments) {
    const glm::vec2 along = segment.to - segment.from;
    if (glm::length(along) == 0) continue;
    // A line thinner than a pixel is drawn a pixel wide, and fainter.
    const float width_px = segment.width * ratio;
    const float reach_px = std::max(width_px, 1.0F) / 2 + 0.6F;
    const glm::vec4 thinning{1, 1, 1, std::min(width_px, 1.0F)};
    const glm::vec2 out = glm::normalize(glm::vec2(-along.y, along.x)) * (reach_px / ratio);
    const std::array<Vertex, 4> corners{
        {{segment.from + out, {reach_px, reach_px}, segment.from_colour * thinning},
         {segment.from - out, {-reach_px, reach_px}, segment.from_colour * thinning},
         {segment.to + out, {reach_px, reach_px}, segment.to_colour * thinning},
         {segment.to - out, {-reach_px, reach_px}, segment.to_colour * thinning}}};
    for (const int corner : {0, 1, 2, 2, 1, 3}) vertices.push_back(corners[corner]);
  }
  stage.use("line", Blend::over);
  stage.draw<Vertex>(GL_TRIANGLES, vertices, {2, 2, 4});
}

void draw(const picture::Glow& glow, Stage& stage) {
  const glm::vec2 low = glm::max(glow.at - glow.reach, glm::vec2(0));
  const glm::vec2 high =
      glm::min(glow.at + glow.reach, glm::vec2(stage.viewport().width, stage.viewport().height));
  if (low.x >= high.x || low.y >= high.y) return;
  const Program& program = stage.use("glow", Blend::screen, {{"CORONA", glow.streamers > 0}});
  program.set("centre", glow.at);
  program.set("radius", glow.radius);
  program.set("falloff", glow.falloff);
  program.set("reach", glow.reach);
  program.set("colour", glow.colour);
  program.set("turn", glow.turn_rad);
  program.set("grain", stage.still() ? 1.0 : 0.0);
  const std::array<glm::vec2, 4> corners{low, {high.x, low.y}, {low.x, high.y}, high};
  stage.draw<glm::vec2>(GL_TRIANGLE_STRIP, corners, {2});
}

}  // namespace orrery::gl
