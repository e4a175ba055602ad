#pragma once

#include <string>

#include "render/picture/image.hpp"

/// RGBA in, a file's bytes out; alpha is dropped. Safe on any thread.
namespace orrery::encode {

/// The defaults are those of a refined still.
struct JpegOptions {
  int quality = 92;
  bool full_chroma = true;  ///< 4:4:4, which keeps the colour of stars and thin lines; else 4:2:0.
};

std::string jpeg(const picture::Image& image, const JpegOptions& options = {});
std::string png(const picture::Image& image);

/// The image at a smaller size, filtered.
picture::Image shrunk(const picture::Image& image, int width, int height);

}  // namespace orrery::encode
