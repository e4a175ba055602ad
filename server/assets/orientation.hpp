#pragma once

#include <string_view>

#include "render/picture/image.hpp"

namespace orrery::assets {

/// What a file's EXIF tag says must be done to its pixels, as picture viewers do it.
struct ExifOrientation {
  bool transposed = false;  ///< Rows become columns, before either mirror.
  bool mirrored_across = false;
  bool mirrored_down = false;
};

/// From the bytes of a JPEG or a PNG.
ExifOrientation orientation_of(std::string_view bytes);
picture::Image upright(picture::Image stored, const ExifOrientation& orientation);

}  // namespace orrery::assets
