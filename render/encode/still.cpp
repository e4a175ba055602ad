#include "render/encode/still.hpp"

#include <memory>
#include <stdexcept>

#include <libyuv/convert_from_argb.h>
#include <libyuv/scale_argb.h>
#include <png.h>
#include <turbojpeg.h>

namespace orrery::encode {

std::string jpeg(const picture::Image& image, const JpegOptions& options) {
  const std::unique_ptr<void, decltype(&tjDestroy)> compressor(tjInitCompress(), tjDestroy);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  const int failed =
      tjCompress2(compressor.get(), image.bytes.data(), image.width, 0, image.height, TJPF_RGBX, &bytes,
                  &size, options.full_chroma ? TJSAMP_444 : TJSAMP_420, options.quality, 0);
  const std::unique_ptr<unsigned char, decltype(&tjFree)> owner(bytes, tjFree);
  if (failed) throw std::runtime_error(std::string("JPEG: ") + tjGetErrorStr2(compressor.get()));
  return {reinterpret_cast<const char*>(bytes), size};
}

std::string png(const picture::Image& image) {
  std::vector<std::uint8_t> rgb(image.bytes.size() / 4 * 3);
  libyuv::ARGBToRGB24(image.bytes.data(), image.width * 4, rgb.data(), image.width * 3, image.width,
                      image.height);
  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = static_cast<png_uint_32>(image.width),
                   .height = static_cast<png_uint_32>(image.height),
                   .format = PNG_FORMAT_RGB,
                   .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);  // NOLINT(bugprone-*): libpng's macro
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&header, bytes.data(), &size, 0, rgb.data(), 0, nullptr)) {
    throw std::runtime_error(std::string("PNG: ") + header.message);
  }
  bytes.resize(size);
  bytes.shrink_to_fit();
  return bytes;
}

picture::Image shrunk(const picture::Image& image, int width, int height) {
  picture::Image small{.width = width, .height = height};
  small.bytes.resize(small.offset(0, height));
  libyuv::ARGBScale(image.bytes.data(), image.width * 4, image.width, image.height, small.bytes.data(),
                    width * 4, width, height, libyuv::kFilterBox);
  return small;
}

}  // namespace orrery::encode
