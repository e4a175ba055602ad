#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <unordered_set>

#include "render/picture/image.hpp"
#include "server/assets/terrain.hpp"
#include "server/terrain/cut_picture.hpp"
#include "server/terrain/service.hpp"
#include "server/terrain/store.hpp"

namespace orrery::terrain {

/// A part of a tile. Those in use are kept for longer than whole tiles are, since a viewer near the ground
/// needs a few pixels of many tiles.
struct Block : Stored {
  static constexpr int side = 64;
  static constexpr int margin = 2;  ///< Of its neighbours' pixels, where those are in the same tile.

  picture::Image image;   ///< RGBA, or empty if the tile is missing or damaged.
  std::int64_t left = 0;  ///< Of the image, among the pixels of its zoom.
  std::int64_t top = 0;
  bool opaque = true;
};

/// A source's tiles, decoded when they are first needed. Safe on any thread.
class Pyramid {
 public:
  explicit Pyramid(assets::TileSource source) : source_(std::move(source)) {}

  /// For a whole picture, with the sizes that it is cut to.
  const assets::TileSource& source() const;
  /// Pixels round the equator.
  double width_px(int zoom) const { return (source().mercator ? 1.0 : 2.0) * source().tile_px * (1 << zoom); }
  /// The one that holds a pixel; never null. Rows count from the north. What is wrong with a tile is logged
  /// once.
  std::shared_ptr<const Block> block(int zoom, std::int64_t x, std::int64_t y) const;

 private:
  /// A whole tile.
  std::shared_ptr<const Block> load(int zoom, int x, int y) const;
  bool covers(int zoom, int x, int y) const;
  void report(std::uint64_t index, const std::string& name, const std::string& trouble) const;

  mutable assets::TileSource source_;
  std::uint64_t first_owner_ = Store::new_owners(1 + 16 * 16);  ///< Of its tiles, and of each block in them.
  mutable std::once_flag cutting_;
  mutable std::optional<CutPicture> cut_;
  mutable TileService service_;
  mutable std::mutex mutex_;
  mutable std::unordered_set<std::uint64_t> reported_;
};

}  // namespace orrery::terrain
