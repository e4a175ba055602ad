#include "render/gl/render_context.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "render/gl/draw_calls.hpp"

namespace orrery::gl {

void RenderContext::begin(const picture::Picture& picture) {
  picture_ = &picture;
  if (!is_solo_) maps_.evict();
  textures_.drop_unused();
  programs_.drop_unused(std::chrono::minutes(1));
}

const Program& RenderContext::use(std::string_view shader, Blend blend,
                                  std::initializer_list<Define> defines) {
  picture::Text head;
  for (const auto& [name, value] : defines) {
    head.append("#define ").append(name).append(" ").append(std::to_string(value)).append("\n");
  }
  const Program& program = programs_.get(shader, head);
  program.use();
  program.set("viewport", glm::vec2(viewport().width, viewport().height));
  program.set("pixel_ratio",
              glm::vec2(viewport().width_px / viewport().width, viewport().height_px / viewport().height));

  constexpr std::array<GLenum, 4> kept{GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE_MINUS_SRC_ALPHA};
  (blend == Blend::replace ? glDisable : glEnable)(GL_BLEND);
  glBlendFunc(GL_ONE, kept[static_cast<std::size_t>(blend)]);
  return program;
}

const MipTexture& RenderContext::texture(const picture::Texture& handle, double wanted_width) {
  constexpr int usual_width = 4096;
  constexpr int greatest_width = 16384;
  // On a unit of its own, so that an upload unbinds nothing that the pass has bound.
  glActiveTexture(GL_TEXTURE15);
  if (is_solo_) return small_copy(handle, wanted_width);
  TextureCache::Found found = maps_.find(handle, std::isinf(wanted_width) ? greatest_width : usual_width);
  const auto wanted = static_cast<unsigned>(std::clamp<double>(wanted_width, 0, found.source_width));
  if (found.storage && static_cast<int>(wanted) > std::max(found.storage->width, usual_width)) {
    TextureCache::Found finer = maps_.find(handle, static_cast<int>(std::bit_ceil(wanted)));
    // A moving picture goes on with what there is.
    if (finer.storage || still()) {
      found = std::move(finer);
    } else {
      loads_.push_back(std::move(finer.load));
    }
  }
  if (!found.storage && handle->instant) {
    found.load();
    return texture(handle, wanted_width);
  }
  if (!found.storage) {
    loads_.push_back(std::move(found.load));
    if (handle->stand_in && !still()) return texture(handle->stand_in, wanted_width);
    throw MapMissing();
  }
  return textures_.get(found.storage, [&] { return MipTexture(*found.storage); });
}

/// It takes no stand-in, since another renderer may have the map, and the view would flicker between them.
const MipTexture& RenderContext::small_copy(const picture::Texture& handle, double wanted_width) {
  // Up to this many times a level's width, MipTexture::bind_level() chooses no finer one.
  constexpr double slack = 1.41;
  const auto small = maps_.find_small(handle);
  if (!small) throw MapMissing();
  auto first = small->levels.begin();
  if (first->width < small->source_width && first->width * slack < wanted_width) throw MapMissing();
  while (first + 1 != small->levels.end() && first[1].width * slack >= std::max(wanted_width, 16.0)) ++first;
  const auto upload = [&] {
    return MipTexture(TextureStorage({first, small->levels.end()}, handle->repeats_vertically));
  };
  MipTexture& kept = textures_.get(small, upload);
  if (kept.width() < first->width) kept = upload();
  return kept;
}

void RenderContext::bind_table(int unit, const picture::HazeTable& table) {
  // A new texture, because writing to one that a queued draw reads would wait for that draw.
  table_ = TextureObject();
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, table_);
  filter_bilinear_clamped();
  // Bytes filter faster, but would band a still sky.
  glTexImage2D(GL_TEXTURE_2D, 0, still() ? GL_RGBA32F : GL_RGBA8, table.columns, table.rows, 0, GL_RGBA,
               GL_FLOAT, table.texels.data());
}

void RenderContext::bind_unfiltered_table(int unit, const picture::Image& table) {
  table_ = TextureObject();
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, table_);
  filter_bilinear_clamped();
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, table.width, table.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               table.bytes.data());
}

void RenderContext::draw_bytes(GLenum mode, std::span<const std::byte> bytes, int stride,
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
  draw_arrays(mode, bytes.size() / stride);
  while (attribute > 0) glDisableVertexAttribArray(--attribute);
}

}  // namespace orrery::gl
