#include "render/gl/texture.hpp"

#include <algorithm>
#include <cmath>

#include "render/gl/fence.hpp"

namespace orrery::gl {
namespace {

/// Twenty times quicker than glGenerateMipmap is without a GPU.
picture::Image halved(const picture::Image& image) {
  return resized(image, std::max(image.width / 2, 1), std::max(image.height / 2, 1));
}

}  // namespace

void filter_bilinear_clamped() {
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

std::vector<picture::Image> mip_levels(picture::Image image, int widest) {
  while (image.width > widest) image = halved(image);
  std::vector<picture::Image> levels;
  levels.push_back(std::move(image));
  while (levels.back().width > 1 || levels.back().height > 1) levels.push_back(halved(levels.back()));
  return levels;
}

TextureStorage::TextureStorage(std::vector<picture::Image> levels, bool repeats_vertically)
    : format(levels.front().channels == 1 ? GL_R8 : GL_RGBA8),
      width(levels.front().width),
      height(levels.front().height),
      level_count(static_cast<int>(levels.size())),
      repeats_vertically(repeats_vertically) {
  // Each copy holds a lock that the other contexts need for drawing.
  constexpr int texels_per_copy = 1 << 19;
  glBindTexture(GL_TEXTURE_2D, texture);
  {
    const DriverLock::Offered offered;  // Clearing the memory takes longer than filling it.
    glTexStorage2D(GL_TEXTURE_2D, level_count, format, width, height);
  }
  for (int level = 0; level < level_count; ++level) {
    const picture::Image image = std::move(levels[level]);
    const int rows = std::max(texels_per_copy / image.width, 1);
    for (int row = 0; row < image.height; row += rows) {
      glTexSubImage2D(GL_TEXTURE_2D, level, 0, row, image.width, std::min(rows, image.height - row),
                      format == GL_R8 ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE,
                      &image.bytes[image.offset(0, row)]);
      const DriverLock::Offered between_copies;
    }
  }
  glBindTexture(GL_TEXTURE_2D, 0);
  Fence().wait();  // Another context may read it next.
}

std::vector<picture::Image> TextureStorage::levels(int widest) const {
  std::vector<picture::Image> read;
  glBindTexture(GL_TEXTURE_2D, texture);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  for (int level = 0; level < level_count; ++level) {
    picture::Image image{
        std::max(width >> level, 1), std::max(height >> level, 1), format == GL_R8 ? 1 : 4, {}};
    if (image.width > widest) continue;
    image.bytes.resize(image.offset(0, image.height));
    glGetTexImage(GL_TEXTURE_2D, level, format == GL_R8 ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE,
                  image.bytes.data());
    read.push_back(std::move(image));
  }
  glBindTexture(GL_TEXTURE_2D, 0);
  return read;
}

MipTexture::MipTexture(const TextureStorage& storage)
    : width_(storage.width), height_(storage.height), last_level_(storage.level_count - 1) {
  glTextureView(texture_, GL_TEXTURE_2D, storage.texture, storage.format, 0, storage.level_count, 0, 1);
  glBindTexture(GL_TEXTURE_2D, texture_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T,
                  storage.repeats_vertically ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

void MipTexture::bind(int unit, int first_level, int last_level, GLint filter) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, first_level);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, last_level);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
}

void MipTexture::bind(int unit) const { bind(unit, 0, last_level_, GL_LINEAR_MIPMAP_LINEAR); }

void MipTexture::bind_level(int unit, double wanted_width) const {
  const double level = std::round(std::log2(width_ / std::max(wanted_width, 16.0)));
  bind(unit, static_cast<int>(std::clamp<double>(level, 0, last_level_)), last_level_, GL_LINEAR);
}

}  // namespace orrery::gl
