#include "render/gl/supersampling.hpp"

#include <algorithm>
#include <array>

#include "render/gl/fence.hpp"
#include "render/gl/texture.hpp"

namespace orrery::gl {

void supersample(RenderContext& context, const std::function<void(int first_row, int row_count)>& draw) {
  constexpr int strip_px = 240'000;
  const int width = context.viewport().width_px;
  const int height = context.viewport().height_px;
  GLint target = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
  const bool is_cut = glIsEnabled(GL_SCISSOR_TEST) == GL_TRUE;
  std::array<GLint, 4> rows{0, 0, width, height};
  if (is_cut) glGetIntegerv(GL_SCISSOR_BOX, rows.data());
  const int strip = std::min(rows[3], std::max(strip_px / width, 1));

  const TextureObject colour;
  glActiveTexture(GL_TEXTURE14);
  glBindTexture(GL_TEXTURE_2D, colour);
  filter_bilinear_clamped();
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 2 * width, 2 * strip);
  const Renderbuffer depth;
  glBindRenderbuffer(GL_RENDERBUFFER, depth);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, 2 * width, 2 * strip);
  const Framebuffer doubled;
  glBindFramebuffer(GL_FRAMEBUFFER, doubled);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour, 0);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);

  for (int first = rows[1]; first < rows[1] + rows[3]; first += strip) {
    const int count = std::min(strip, rows[1] + rows[3] - first);
    glBindFramebuffer(GL_FRAMEBUFFER, doubled);
    glDisable(GL_SCISSOR_TEST);
    glViewport(0, -2 * first, 2 * width, 2 * height);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw(first, count);

    // Sampling what was drawn waits for it, as a read does.
    Fence().wait();
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glViewport(0, 0, width, height);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, first, width, count);
    const Program& program = context.use("halving", Blend::over);
    program.set("doubled", 14);
    program.set("frame", glm::vec3(1.0 / width, 1.0 / strip, first));
    constexpr std::array<glm::vec2, 3> all{{{-1, -1}, {3, -1}, {-1, 3}}};
    context.draw<glm::vec2>(GL_TRIANGLES, all, {2});
  }
  glScissor(rows[0], rows[1], rows[2], rows[3]);
  if (!is_cut) glDisable(GL_SCISSOR_TEST);
}

}  // namespace orrery::gl
