#pragma once

#include <array>
#include <memory>

#include "server/terrain/lanes.hpp"
#include "server/terrain/pyramid.hpp"

namespace orrery::terrain {

struct LatLng {
  double latitude_rad = 0;
  double longitude_rad = 0;
};

/// Reads a pyramid as one smooth picture, across tiles, the date line and the poles. Where a tile is missing
/// it reads a coarser one. It holds the last blocks that it read, and is for one thread.
class Reader {
 public:
  /// With `heights` the tiles are Terrarium's: red x 256 + green + blue / 256 - 32768 metres.
  Reader(const Pyramid& pyramid, double radius_m, bool heights);

  /// Picks the zoom that suits a step of `step_m` along the ground, at about that latitude.
  void focus(double step_m, double latitude_cosine);
  double pixel_m() const { return pixel_m_; }

  /// Red, green and blue from 0 to 255, or metres in the first lane; all times the last, which is how much of
  /// the place the source covers.
  Lanes at(const LatLng& place);

  /// Until when what it has read will stay the same.
  Clock::time_point good_until() const { return good_until_; }

 private:
  struct Held {
    int zoom = -1;
    std::int64_t left = 0;  ///< Of the pixels that are its own.
    std::int64_t top = 0;
    std::uint64_t width = 0;
    std::uint64_t height = 0;
    std::shared_ptr<const Block> block;
  };

  const Held& held(int zoom, std::int64_t x, std::int64_t y);
  Lanes value_of(Lanes from_base, Lanes base) const;
  Lanes pixel(int zoom, std::int64_t x, std::int64_t y);
  Lanes filtered(int zoom, double x, double y);
  std::int64_t rows(int zoom) const { return std::int64_t{source_.tile_px} << zoom; }
  std::int64_t columns(int zoom) const { return rows(zoom) << (source_.mercator ? 0 : 1); }

  const Pyramid& pyramid_;
  const assets::TileSource& source_;
  double radius_m_;
  bool heights_;
  int zoom_ = 0;
  double pixel_m_ = 0;
  bool cubic_ = true;
  Clock::time_point good_until_ = Clock::time_point::max();
  std::array<Held, 24> held_;
  std::size_t latest_ = 0;
  std::size_t count_ = 0;
};

}  // namespace orrery::terrain
