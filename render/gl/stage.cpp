#include "render/gl/stage.hpp"

#include <array>

namespace orrery::gl {

void Stage::begin(const picture::Picture& picture) {
  picture_ = &picture;
  textures_.drop_unused();
}

const Program& Stage::use(std::string_view shader, Blend blend, std::initializer_list<Define> defines) {
  picture::Text head;
  for (const auto& [name, value] : defines) {
    head.append("#define ").append(name).append(" ").append(std::to_string(value)).append("\n");
  }
  const Program& program =
      programs_.try_emplace(picture::Text(head).append(shader), shader, head, flat_uniforms_).first->second;
  program.use();
  program.set("viewport", glm::vec2(viewport().width, viewport().height));
  program.set("pixel_ratio",
              glm::vec2(viewport().width_px / viewport().width, viewport().height_px / viewport().height));

  constexpr std::array<GLenum, 4> kept{GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE_MINUS_SRC_ALPHA};
  (blend == Blend::replace ? glDisable : glEnable)(GL_BLEND);
  glBlendFunc(GL_ONE, kept[static_cast<std::size_t>(blend)]);
  return program;
}

const MipTexture& Stage::texture(const picture::Texture& handle) {
  return textures_.get(handle, [&] {
    // On a unit of its own, so that an upload unbinds nothing that the pass has bound.
    glActiveTexture(GL_TEXTURE15);
    return MipTexture(*handle);
  });
}

void Stage::bind_table(int unit, const picture::HazeTable& table) {
  // A new texture, because writing to one that a queued draw reads would wait for that draw.
  table_ = TextureObject();
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, table_);
  filter_bilinear_clamped();
  // Bytes filter faster, but would band a still sky.
  glTexImage2D(GL_TEXTURE_2D, 0, still() ? GL_RGBA32F : GL_RGBA8, table.columns, table.rows, 0, GL_RGBA,
               GL_FLOAT, table.texels.data());
}

void Stage::draw_bytes(GLenum mode, std::span<const std::byte> bytes, int stride,
                       std::initializer_list<int> sizes) {
  if (bytes.empty()) return;
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STREAM_DRAW);
  GLuint attribute = 0;
  std::size_t offset = 0;
  for (const int size : sizes) {
    glEnableVertexAttribArray(attribute);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
    const auto* start = reinterpret_cast<const void*>(offset);
    glVertexAttribPointer(attribute++, size, GL_FLOAT, GL_FALSE, stride, start);
    offset += size * sizeof(float);
  }
  glDrawArrays(mode, 0, static_cast<GLsizei>(bytes.size() / stride));
  while (attribute > 0) glDisableVertexAttribArray(--attribute);
}

}  // namespace orrery::gl
