#include "render/picture/image.hpp"

#include <libyuv/scale.h>
#include <libyuv/scale_argb.h>

namespace orrery::picture {

Image resized(const Image& image, int width, int height) {
  Image result{width, height, image.channels, {}};
  result.bytes.resize(result.offset(0, height));
  if (image.channels == 1) {
    libyuv::ScalePlane(image.bytes.data(), image.width, image.width, image.height, result.bytes.data(), width,
                       width, height, libyuv::kFilterBox);
  } else {
    libyuv::ARGBScale(image.bytes.data(), image.width * 4, image.width, image.height, result.bytes.data(),
                      width * 4, width, height, libyuv::kFilterBox);
  }
  return result;
}

}  // namespace orrery::picture
