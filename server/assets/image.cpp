#include <fmt/format.h>
#include <png.h>
#include <turbojpeg.h>

#include "server/assets/files.hpp"
#include "server/assets/loaders.hpp"
#include "server/assets/orientation.hpp"
#include "server/assets/tile_image.hpp"

namespace orrery::assets {
namespace {

/// An image of the file's size, with room for as many pixels as that effort decodes.
picture::Image blank_image(const std::filesystem::path& file, long width, long height, int channels,
                           Decoding effort) {
  constexpr long largest_width = 16384;
  if (std::max(width, height) > largest_width || std::min(width, height) > largest_width / 2) {
    refuse(file, "",
           fmt::format("is {} x {} pixels, and the limit is {} x {}", width, height, largest_width,
                       largest_width / 2));
  }
  const long pixels = effort == Decoding::header  ? 0
                      : effort == Decoding::rough ? (width + 7) / 8 * ((height + 7) / 8)
                                                  : width * height;
  return {static_cast<int>(width), static_cast<int>(height), channels,
          std::vector<std::uint8_t>(pixels * channels)};
}

picture::Image decode_jpeg(const std::filesystem::path& file, const std::string& bytes, int channels,
                           Decoding effort) {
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
  if (width == 0 || height == 0) refuse(file, "", "is a damaged JPEG: it holds no picture");
  if (space == TJCS_CMYK || space == TJCS_YCCK) refuse(file, "", "is a CMYK JPEG: save it as RGB");
  auto image = blank_image(file, width, height, channels, effort);
  if (effort == Decoding::header) return image;
  const int shrink = effort == Decoding::rough ? 8 : 1;
  check(tjDecompress2(decoder.get(), data, bytes.size(), image.bytes.data(), (width + shrink - 1) / shrink, 0,
                      (height + shrink - 1) / shrink, channels == 1 ? TJPF_GRAY : TJPF_RGBA,
                      TJFLAG_LIMITSCANS | TJFLAG_STOPONWARNING));
  return image;
}

picture::Image decode_png(const std::filesystem::path& file, const std::string& bytes, int channels,
                          Decoding effort) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> guard(&png, png_image_free);
  const auto check = [&](int status) {
    if (status == 0) refuse(file, "", fmt::format("is a damaged PNG: {}", png.message));
  };
  check(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  png.format = channels == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // libpng would take 16-bit files for linear, and brighten them.
  if (effort == Decoding::header) return blank_image(file, png.width, png.height, channels, effort);
  auto image = blank_image(file, png.width, png.height, channels, Decoding::whole);
  check(png_image_finish_read(&png, nullptr, image.bytes.data(), 0, nullptr));
  return image;
}

picture::Image decode_bytes(const std::filesystem::path& file, const std::string& bytes, int channels,
                            Decoding effort) {
  if (bytes.starts_with("\xFF\xD8")) return decode_jpeg(file, bytes, channels, effort);
  if (bytes.starts_with("\x89PNG")) return decode_png(file, bytes, channels, effort);
  refuse(file, "", "is neither a JPEG nor a PNG");
}

std::pair<picture::Image, ExifOrientation> decode(const std::filesystem::path& file, int channels,
                                                  Decoding effort) {
  const std::string bytes = read_file(file, 256);
  return {decode_bytes(file, bytes, channels, effort), orientation_of(bytes)};
}

}  // namespace

picture::Image decode_tile(const std::string& bytes, const std::string& name, int side_px) {
  const picture::Image size = decode_bytes(name, bytes, 4, Decoding::header);
  if (size.width != side_px || size.height != side_px)
    refuse(name, "", fmt::format("is {} x {} pixels, but tileSize is {}", size.width, size.height, side_px));
  return decode_bytes(name, bytes, 4, Decoding::whole);
}

picture::Image read_image(const std::filesystem::path& file, int channels) {
  auto [stored, orientation] = decode(file, channels, Decoding::whole);
  return upright(std::move(stored), orientation);
}

void check_picture(const std::filesystem::path& file, bool is_map, Decoding effort) {
  const auto [stored, orientation] = decode(file, 1, effort);
  const int width = orientation.transposed ? stored.height : stored.width;
  const int height = orientation.transposed ? stored.width : stored.height;
  if (is_map && std::abs(width - 2 * height) > 2 + width / 100) {
    refuse(file, "",
           fmt::format("is {} x {} pixels{}, but a map must be twice as wide as it is high", width, height,
                       orientation.transposed ? " once it is turned as its EXIF rotation says" : ""));
  }
}

}  // namespace orrery::assets
