#include <fmt/format.h>
#include <png.h>
#include <turbojpeg.h>

#include "server/assets/files.hpp"
#include "server/assets/library.hpp"

namespace orrery::assets {
namespace {

picture::Image blank_image(const std::filesystem::path& file, long width, long height, int channels) {
  constexpr long largest_width = 16384;
  if (width > largest_width || height > largest_width / 2) {
    refuse(file, "",
           fmt::format("is {} x {} pixels, and the limit is {} x {}", width, height, largest_width,
                       largest_width / 2));
  }
  return {static_cast<int>(width), static_cast<int>(height), channels,
          std::vector<std::uint8_t>(width * height * channels)};
}

picture::Image decode_jpeg(const std::filesystem::path& file, const std::string& bytes, int channels) {
  const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
  const auto check = [&](int status) {
    if (status != 0) refuse(file, "", fmt::format("is a damaged JPEG: {}", tjGetErrorStr2(decoder.get())));
  };
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  int width = 0;
  int height = 0;
  int subsampling = 0;
  int space = 0;
  check(tjDecompressHeader3(decoder.get(), data, bytes.size(), &width, &height, &subsampling, &space));
  if (space == TJCS_CMYK || space == TJCS_YCCK) refuse(file, "", "is a CMYK JPEG: save it as RGB");
  auto image = blank_image(file, width, height, channels);
  check(tjDecompress2(decoder.get(), data, bytes.size(), image.bytes.data(), width, 0, height,
                      channels == 1 ? TJPF_GRAY : TJPF_RGBA, TJFLAG_LIMITSCANS | TJFLAG_STOPONWARNING));
  return image;
}

picture::Image decode_png(const std::filesystem::path& file, const std::string& bytes, int channels) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> guard(&png, png_image_free);
  const auto check = [&](int status) {
    if (status == 0) refuse(file, "", fmt::format("is a damaged PNG: {}", png.message));
  };
  check(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  png.format = channels == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // libpng would take 16-bit files for linear, and brighten them.
  auto image = blank_image(file, png.width, png.height, channels);
  check(png_image_finish_read(&png, nullptr, image.bytes.data(), 0, nullptr));
  return image;
}

}  // namespace

picture::Image read_image(const std::filesystem::path& file, int channels) {
  const std::string bytes = read_file(file, 256);
  if (bytes.starts_with("\xFF\xD8")) return decode_jpeg(file, bytes, channels);
  if (bytes.starts_with("\x89PNG")) return decode_png(file, bytes, channels);
  refuse(file, "", "is neither a JPEG nor a PNG");
}

}  // namespace orrery::assets
