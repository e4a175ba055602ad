#include "server/terrain/cut_picture.hpp"

#include <memory>

#include <turbojpeg.h>

#include "server/assets/library.hpp"

namespace orrery::terrain {

CutPicture::CutPicture(const std::filesystem::path& file) {
  constexpr int largest_tile_px = 512;
  picture::Image image = assets::read_image(file, 4);
  int zoom = 0;
  while (image.height > largest_tile_px << zoom) ++zoom;
  tile_px_ = (image.height + (1 << zoom) - 1) >> zoom;
  zooms_.resize(zoom + 1);
  const std::unique_ptr<void, decltype(&tjDestroy)> encoder(tjInitCompress(), tjDestroy);
  std::vector<unsigned char> room(tjBufSize(tile_px_, tile_px_, TJSAMP_444));
  for (; zoom >= 0; --zoom) {
    const int height = tile_px_ << zoom;
    if (image.width != 2 * height || image.height != height) image = resized(image, 2 * height, height);
    for (int top = 0; top < image.height; top += tile_px_) {
      for (int left = 0; left < image.width; left += tile_px_) {
        unsigned char* bytes = room.data();
        unsigned long count = room.size();
        tjCompress2(encoder.get(), &image.bytes[image.offset(left, top)], tile_px_, image.width * 4, tile_px_,
                    TJPF_RGBA, &bytes, &count, TJSAMP_444, 97, TJFLAG_NOREALLOC);
        zooms_[zoom].emplace_back(bytes, bytes + count);
      }
    }
  }
}

}  // namespace orrery::terrain
