#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace orrery::picture {

/// Eight bits a channel, top row first, with no padding. Colours are sRGB.
struct Image {
  int width = 0;
  int height = 0;
  int channels = 4;  ///< 1 (grey) or 4 (RGBA).
  std::vector<std::uint8_t> bytes;

  std::size_t offset(int x, int y) const { return (static_cast<std::size_t>(y) * width + x) * channels; }
};

/// The image filtered to another size.
Image resized(const Image& image, int width, int height);

/// A big image that is made when a picture needs it, so that only the renderer's copy takes memory. It
/// repeats from left to right. `load` runs on any thread, and again after that copy has been evicted.
struct TextureSource {
  std::function<Image()> load;
  bool repeats_vertically = false;
  /// A moving picture is drawn with this until the image is there. Without one it waits, as a still does.
  std::shared_ptr<const TextureSource> stand_in;
  bool instant = false;  ///< It is so small that it is loaded within a draw.
};
using Texture = std::shared_ptr<const TextureSource>;

}  // namespace orrery::picture
