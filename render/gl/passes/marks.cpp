#include <array>

#include "render/gl/passes/passes.hpp"

namespace orrery::gl {
namespace {

struct LineVertex {
  glm::vec2 at;
  glm::vec2 across_and_reach_px;
  glm::vec4 colour;
};

/// The part of a square that is in the picture: see shaders/patch.glsl.
class Patch {
 public:
  Patch(RenderContext& context, const glm::vec2& centre, float reach)
      : stage_(context),
        low_(glm::max(centre - reach, glm::vec2(0))),
        high_(glm::min(centre + reach, glm::vec2(context.viewport().width, context.viewport().height))) {}

  bool empty() const { return low_.x >= high_.x || low_.y >= high_.y; }
  void draw() const {
    const std::array<glm::vec2, 4> corners{low_, {high_.x, low_.y}, {low_.x, high_.y}, high_};
    stage_.draw<glm::vec2>(GL_TRIANGLE_STRIP, corners, {2});
  }

 private:
  RenderContext& stage_;
  glm::vec2 low_;
  glm::vec2 high_;
};

}  // namespace

void draw(const picture::Sprites& sprites, RenderContext& context) {
  context.use("sprite", Blend::add);
  context.draw<picture::Sprite>(GL_POINTS, sprites.sprites, {2, 1, 1, 3});
}

void draw(const picture::Lines& lines, RenderContext& context) {
  using Vertex = LineVertex;
  const auto ratio = static_cast<float>(context.viewport().pixel_ratio());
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
  context.use("line", Blend::over);
  context.draw<Vertex>(GL_TRIANGLES, vertices, {2, 2, 4});
}

void draw(const picture::Fills& fills, RenderContext& context) {
  constexpr glm::vec2 far_from_any_edge{0, 2};
  picture::List<LineVertex> vertices;
  vertices.reserve(fills.corners.size());
  for (const picture::Corner& corner : fills.corners)
    vertices.push_back({corner.at, far_from_any_edge, corner.colour});
  context.use("line", Blend::over);
  context.draw<LineVertex>(GL_TRIANGLES, vertices, {2, 2, 4});
}

void draw(const picture::Glow& glow, RenderContext& context) {
  const Patch patch(context, glow.at, glow.reach);
  if (patch.empty()) return;
  const Program& program = context.use("glow", Blend::screen, {{"CORONA", glow.streamers > 0}});
  program.set("centre", glow.at);
  program.set("radius", glow.radius);
  program.set("falloff", glow.falloff);
  program.set("reach", glow.reach);
  program.set("colour", glow.colour);
  program.set("turn", glow.turn_rad);
  program.set("grain", context.still() ? 1.0 : 0.0);
  program.set("flattening", glow.flattening);
  patch.draw();
}

void draw(const picture::Sliver& sliver, RenderContext& context) {
  const float reach = 8 + 0.2F * sliver.radius;
  const Patch patch(context, sliver.at, sliver.radius + reach);
  if (patch.empty()) return;
  const Program& program = context.use("sliver", Blend::screen);
  program.set("centre", sliver.at);
  program.set("flattening", sliver.flattening);
  program.set("radius", sliver.radius);
  program.set("reach", reach);
  program.set("cover", sliver.cover);
  program.set("cover_radius", sliver.cover_radius);
  program.set("colour", sliver.colour);
  patch.draw();
}

void draw(const picture::Phase& phase, RenderContext& context) {
  const Patch patch(context, phase.at, phase.radius + 2);
  if (patch.empty()) return;
  const Program& program = context.use("phase", Blend::screen);
  program.set("centre", phase.at);
  program.set("radius", phase.radius);
  program.set("sunwards", phase.sunwards);
  program.set("terminator", phase.terminator);
  program.set("colour", phase.colour);
  patch.draw();
}

}  // namespace orrery::gl
