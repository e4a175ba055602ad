#pragma once

#include <vector>

#include "render/gl/object.hpp"
#include "render/picture/image.hpp"

namespace orrery::gl {

/// Sets the bound texture to bilinear filtering, with its edges held.
void filter_bilinear_clamped();

/// The image and its halves down to one texel, without those wider than `widest`. It needs no context.
std::vector<picture::Image> mip_levels(picture::Image image, int widest);

/// A map's texels, which never change, so that any context may read them.
struct TextureStorage {
  TextureStorage(std::vector<picture::Image> levels, bool repeats_vertically);

  /// Reads back those levels that are at most `widest` texels wide.
  std::vector<picture::Image> levels(int widest) const;

  TextureObject texture;
  GLenum format;
  int width;
  int height;
  int level_count;
  bool repeats_vertically;
};

/// One context's view of a map, with filters of its own.
class MipTexture {
 public:
  explicit MipTexture(const TextureStorage& storage);

  /// Trilinear, for stills.
  void bind(int unit) const;
  /// Bilinear on the one level whose width is nearest to `wanted_width`. Without a GPU, choosing the level
  /// for each pixel would cost as much as the sample.
  void bind_level(int unit, double wanted_width) const;

  int width() const { return width_; }
  int height() const { return height_; }

 private:
  void bind(int unit, int first_level, int last_level, GLint filter) const;

  TextureObject texture_;
  int width_ = 0;
  int height_ = 0;
  int last_level_ = 0;
};

}  // namespace orrery::gl
