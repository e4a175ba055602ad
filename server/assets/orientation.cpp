#include "server/assets/orientation.hpp"

#include <algorithm>
#include <memory>
#include <string>

#include <libexif/exif-data.h>
#include <png.h>

namespace orrery::assets {
namespace {

/// A PNG's eXIf chunk, under the heading that it would have in a JPEG.
std::string exif_of_png(std::string_view bytes) {
  constexpr std::size_t framing = 12;
  for (std::size_t at = 8; at + framing <= bytes.size();) {
    const std::size_t size = png_get_uint_32(reinterpret_cast<png_const_bytep>(&bytes[at]));
    if (bytes.substr(at + 4, 4) == "eXIf")
      return std::string("Exif\0\0", 6).append(bytes.substr(at + 8, size));
    at += size + framing;
  }
  return {};
}

}  // namespace

ExifOrientation orientation_of(std::string_view bytes) {
  std::string chunk;
  if (bytes.starts_with("\x89PNG")) bytes = chunk = exif_of_png(bytes);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()),
      exif_data_unref);
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return {};
  const int tag = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
  return {tag >= 5 && tag <= 8, tag == 2 || tag == 3 || tag == 6 || tag == 7,
          tag == 3 || tag == 4 || tag == 7 || tag == 8};
}

picture::Image upright(picture::Image stored, const ExifOrientation& orientation) {
  const auto [transposed, mirrored_across, mirrored_down] = orientation;
  if (!transposed && !mirrored_across && !mirrored_down) return stored;
  picture::Image shown = stored;
  if (transposed) std::swap(shown.width, shown.height);
  auto out = shown.bytes.begin();
  for (long y = 0; y < shown.height; ++y) {
    const long down = mirrored_down ? shown.height - 1 - y : y;
    for (long x = 0; x < shown.width; ++x) {
      const long across = mirrored_across ? shown.width - 1 - x : x;
      const long pixel = transposed ? across * stored.width + down : down * stored.width + across;
      out = std::copy_n(stored.bytes.begin() + pixel * stored.channels, stored.channels, out);
    }
  }
  return shown;
}

}  // namespace orrery::assets
