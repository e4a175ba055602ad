#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace orrery::terrain {

/// A whole equirectangular picture as geographic tiles, kept as JPEGs, so that it takes about its file's
/// memory.
class CutPicture {
 public:
  /// Throws protocol::Error.
  explicit CutPicture(const std::filesystem::path& file);

  int tile_px() const { return tile_px_; }
  int max_zoom() const { return static_cast<int>(zooms_.size()) - 1; }
  const std::string& tile(int zoom, int x, int y) const { return zooms_[zoom][(y << (zoom + 1)) + x]; }

 private:
  int tile_px_ = 0;
  std::vector<std::vector<std::string>> zooms_;
};

}  // namespace orrery::terrain
