#include <array>

#include "render/gl/passes/passes.hpp"

namespace orrery::gl {

void draw(const picture::Mist& mist, RenderContext& context) {
  const glm::vec2 size = glm::vec2(mist.grid.columns, mist.grid.rows) * mist.cell;
  const auto vertex = [&](float x, float y) { return glm::vec4(mist.corner + size * glm::vec2(x, y), x, y); };
  const std::array corners{vertex(0, 0), vertex(1, 0), vertex(0, 1), vertex(1, 1)};
  context.bind_table(0, mist.grid);
  context.use("mist", Blend::screen, {{"STILL", context.still()}});
  context.draw<glm::vec4>(GL_TRIANGLE_STRIP, corners, {2, 2});
}

}  // namespace orrery::gl
