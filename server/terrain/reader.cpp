#include "server/terrain/reader.hpp"

#include <cmath>

#include "server/astro/units.hpp"

namespace orrery::terrain {

Reader::Reader(const Pyramid& pyramid, double radius_m, bool heights)
    : pyramid_(pyramid), source_(pyramid.source()), radius_m_(radius_m), heights_(heights) {}

void Reader::focus(double step_m, double latitude_cosine) {
  zoom_ = 0;
  pixel_m_ = 2 * astro::pi * radius_m_ * (source_.mercator ? std::max(latitude_cosine, 0.08) : 1) /
             static_cast<double>(columns(0));
  for (; zoom_ < source_.max_zoom && pixel_m_ > 1.3 * step_m; ++zoom_) pixel_m_ /= 2;
  // One zoom too fine only shimmers a little. More would read too many tiles.
  if (zoom_ + 1 == source_.min_zoom) ++zoom_;
  cubic_ = pixel_m_ > 1.5 * step_m;
}

const Reader::Held& Reader::held(int zoom, std::int64_t x, std::int64_t y) {
  const auto holds = [&](const Held& one) {
    return one.zoom == zoom && static_cast<std::uint64_t>(x - one.left) < one.width &&
           static_cast<std::uint64_t>(y - one.top) < one.height;
  };
  if (holds(held_[latest_])) return held_[latest_];
  for (latest_ = 0; latest_ < std::min(count_, held_.size()); ++latest_) {
    if (holds(held_[latest_])) return held_[latest_];
  }
  latest_ = count_++ % held_.size();
  const auto start_and_length = [&](std::int64_t pixel) {
    const std::int64_t in_tile = pixel % source_.tile_px;
    const std::int64_t in_block = in_tile % Block::side;
    return std::pair(pixel - in_block,
                     std::min<std::uint64_t>(Block::side, source_.tile_px - in_tile + in_block));
  };
  const auto [left, width] = start_and_length(x);
  const auto [top, height] = start_and_length(y);
  held_[latest_] = {zoom, left, top, width, height, pyramid_.block(zoom, x, y)};
  good_until_ = std::min(good_until_, held_[latest_].block->good_until);
  return held_[latest_];
}

/// Of an opaque pixel whose red, green and blue are the sum of the two.
Lanes Reader::value_of(Lanes from_base, Lanes base) const {
  if (!heights_) return from_base + base + Lanes{0, 0, 0, 1};
  constexpr Lanes metres{256, 1, 1.0F / 256, 0};
  return Lanes{sum_of((base - Lanes{128, 0, 0, 0}) * metres) + sum_of(from_base * metres), 0, 0, 1};
}

Lanes Reader::pixel(int zoom, std::int64_t x, std::int64_t y) {
  x += x < 0 ? columns(zoom) : x >= columns(zoom) ? -columns(zoom) : 0;
  y = std::clamp<std::int64_t>(y, 0, rows(zoom) - 1);
  for (; zoom >= source_.min_zoom; --zoom, x /= 2, y /= 2) {
    const Block& one = *held(zoom, x, y).block;
    const picture::Image& image = one.image;
    if (image.bytes.empty()) continue;
    const std::uint8_t* rgba =
        &image.bytes[image.offset(static_cast<int>(x - one.left), static_cast<int>(y - one.top))];
    return value_of(Lanes{}, lanes_of(WholeLanes{rgba[0], rgba[1], rgba[2], 0})) *
           (static_cast<float>(rgba[3]) / 255);
  }
  return Lanes{};
}

/// Whole numbers are the edges of pixels.
Lanes Reader::filtered(int zoom, double x, double y) {
  const std::int64_t left = floored(x - 0.5);
  const std::int64_t top = floored(y - 0.5);
  const auto across = static_cast<float>(x - 0.5 - static_cast<double>(left));
  const auto down = static_cast<float>(y - 0.5 - static_cast<double>(top));
  const bool cubic = cubic_ || zoom < zoom_;
  const Lanes columns = cubic ? cubic_weights(across) : linear_weights(across);
  const Lanes rows = cubic ? cubic_weights(down) : linear_weights(down);
  const int first = cubic ? 0 : 1;

  const Block& one = *held_[latest_].block;
  const std::int64_t in_x = left - 1 - one.left;
  const std::int64_t in_y = top - 1 - one.top;
  if (one.opaque && std::min(in_x, in_y) >= 0 && in_x + 3 < one.image.width && in_y + 3 < one.image.height) {
    const std::int64_t row_bytes = std::int64_t{4} * one.image.width;
    const std::uint8_t* corner = one.image.bytes.data() + in_y * row_bytes + in_x * 4;
    // Differences from one of the pixels keep a height's millimetres, which sums of whole bytes would lose.
    const std::uint8_t* base = corner + row_bytes + 4;
    Lanes red{};
    Lanes green{};
    Lanes blue{};
    for (int row = first; row < 4 - first; ++row) {
      const WholeLanes pixels = four_pixels(corner + row * row_bytes);
      red += lanes_of((pixels & 255) - base[0]) * rows[row];
      green += lanes_of((pixels >> 8 & 255) - base[1]) * rows[row];
      blue += lanes_of((pixels >> 16 & 255) - base[2]) * rows[row];
    }
    return value_of(Lanes{sum_of(red * columns), sum_of(green * columns), sum_of(blue * columns), 0},
                    lanes_of(WholeLanes{base[0], base[1], base[2], 0}));
  }
  Lanes sum{};
  for (int row = first; row < 4 - first; ++row) {
    for (int column = first; column < 4 - first; ++column)
      sum += pixel(zoom, left - 1 + column, top - 1 + row) * (columns[column] * rows[row]);
  }
  return sum;
}

Lanes Reader::at(const LatLng& place) {
  const double u = std::min(0.5 + place.longitude_rad / (2 * astro::pi), 1 - 1e-12);
  const double v = source_.mercator ? 0.5 - std::asinh(std::tan(place.latitude_rad)) / (2 * astro::pi)
                                    : std::min(0.5 - place.latitude_rad / astro::pi, 1 - 1e-12);
  if (v < 0 || v >= 1) return Lanes{};
  for (int zoom = zoom_; zoom >= source_.min_zoom; --zoom) {
    const double x = u * static_cast<double>(columns(zoom));
    const double y = v * static_cast<double>(rows(zoom));
    if (held(zoom, static_cast<std::int64_t>(x), static_cast<std::int64_t>(y)).block->image.bytes.empty())
      continue;
    const Lanes value = filtered(zoom, x, y);
    const double from_pole = std::min(y, static_cast<double>(rows(zoom)) - y);
    if (from_pole > 2 || source_.mercator) return value;
    // A whole row of pixels meets at the pole, which can have only one value.
    Lanes pole{};
    for (int quarter = 0; quarter < 4; ++quarter)
      pole += pixel(zoom, columns(zoom) * quarter / 4, v < 0.5 ? 0 : rows(zoom)) * 0.25F;
    return mixed(pole, value, smooth_ramp(static_cast<float>(from_pole), 0, 2));
  }
  return Lanes{};
}

}  // namespace orrery::terrain
