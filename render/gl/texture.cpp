#include "render/gl/texture.hpp"

#include <algorithm>
#include <cmath>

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

MipTexture::MipTexture(const picture::TextureSource& source) {
  picture::Image image = source.load();
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  while (std::max(image.width, image.height) > largest) image = halved(image);
  width_ = image.width;
  height_ = image.height;

  glBindTexture(GL_TEXTURE_2D, texture_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, source.repeats_vertically ? GL_REPEAT : GL_CLAMP_TO_EDGE);
  const bool grey = image.channels == 1;
  for (;; ++last_level_) {
    glTexImage2D(GL_TEXTURE_2D, last_level_, grey ? GL_R8 : GL_RGBA8, image.width, image.height, 0,
                 grey ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, image.bytes.data());
    if (image.width == 1 && image.height == 1) break;
    image = halved(image);
  }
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
