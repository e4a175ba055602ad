#include "render/picture/mollweide_rows.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <span>

#include "render/picture/mollweide.hpp"

namespace orrery::picture {
namespace {

using Bytes = std::span<std::uint8_t>;

Bytes row_of(Image& image, int row) {
  return {&image.bytes[image.offset(0, row)], image.offset(image.width, 0)};
}

/// `rows` count down from the top edge of a map that is `height` high.
double latitude_at(double rows, int height) {
  return from_mollweide({0, 1 - 2 * rows / height})->latitude_rad;
}

/// `share` is in 256ths.
std::uint8_t blended(int from, int to, int share) {
  return static_cast<std::uint8_t>((from * (256 - share) + to * share + 128) >> 8);
}

/// Whether the picture carries on past the ellipse, so that its edge can be trusted.
bool has_bleed(const Image& map) {
  constexpr int probes = 64;
  constexpr double beyond_px = 4;
  int unlike_corner = 0;
  for (int probe = 0; probe < probes; ++probe) {
    const double angle = 2 * std::numbers::pi * (probe + 0.5) / probes;
    const auto along = [](int size, double share) {
      return std::clamp(static_cast<int>(size / 2.0 + (size / 2.0 + beyond_px) * share), 0, size - 1);
    };
    const std::size_t at = map.offset(along(map.width, std::cos(angle)), along(map.height, std::sin(angle)));
    const auto near = [](int a, int b) { return std::abs(a - b) < 16; };
    unlike_corner += !std::equal(map.bytes.data(), map.bytes.data() + map.channels, &map.bytes[at], near);
  }
  return unlike_corner > probes * 7 / 8;
}

/// The first column of a row that is at least `margin_px` inside the ellipse; the middle one if none is.
int first_inside(const Image& map, int row, double margin_px) {
  const double y = (std::abs(row + 0.5 - map.height / 2.0) + margin_px) / (map.height / 2.0);
  const double half_px = map.width / 2.0 * std::sqrt(std::max(1 - y * y, 0.0)) - margin_px;
  return std::min(static_cast<int>(std::ceil(map.width / 2.0 - half_px - 0.5)), (map.width - 1) / 2);
}

void spread_row(const Image& map, int row, double margin_px, Bytes out) {
  const int first = first_inside(map, row, margin_px);
  const int last = map.width - 1 - first;
  const double y = 1 - 2 * (row + 0.5) / map.height;
  const double step = std::sqrt(1 - y * y);
  // Between the last good pixel and the first lies the date line.
  const double gap = std::max(step * map.width - (last - first), 1.0);
  const std::uint8_t* source = &map.bytes[map.offset(0, row)];
  const std::size_t channels = map.channels;
  for (int column = 0; column < map.width; ++column) {
    const double x = (map.width - 1) / 2.0 + (column - (map.width - 1) / 2.0) * step;
    int from = static_cast<int>(x);
    int to = from + 1;
    double share = x - from;
    if (x < first || x >= last) {
      from = last;
      to = first;
      share = x < first ? 1 - (first - x) / gap : (x - last) / gap;
    }
    for (std::size_t channel = 0; channel < channels; ++channel) {
      out[column * channels + channel] = blended(
          source[from * channels + channel], source[to * channels + channel], static_cast<int>(share * 256));
    }
  }
}

/// A running mean, round the parallel, of `reach` pixels to either side.
void smooth_row(Bytes row, int channels, int reach) {
  const int width = static_cast<int>(row.size()) / channels;
  const int count = std::min(2 * reach + 1, width);
  const std::vector<std::uint8_t> source(row.begin(), row.end());
  for (int channel = 0; channel < channels; ++channel) {
    int sum = count / 2;
    for (int column = 0; column < count; ++column) sum += source[column * channels + channel];
    for (int leaving = 0; leaving < width; ++leaving) {
      row[(leaving + count / 2) % width * channels + channel] = static_cast<std::uint8_t>(sum / count);
      sum += source[(leaving + count) % width * channels + channel] - source[leaving * channels + channel];
    }
  }
}

void smooth_towards_poles(Image& rows) {
  for (int row = 0; row < rows.height; ++row) {
    const double height_rad = latitude_at(row, rows.height) - latitude_at(row + 1, rows.height);
    const double pixel_rad =
        2 * std::numbers::pi * std::cos(latitude_at(row + 0.5, rows.height)) / rows.width;
    const bool at_pole = row == 0 || row == rows.height - 1;
    const int reach = at_pole ? rows.width : static_cast<int>(height_rad / pixel_rad / 2);
    if (reach > 0) smooth_row(row_of(rows, row), rows.channels, reach);
  }
}

Image blank_rows(const Image& map, int height) {
  return {map.width, height, map.channels, std::vector<std::uint8_t>(map.offset(0, height))};
}

}  // namespace

Image rows_of_mollweide(const Image& map) {
  // Against a plain background the edge is blended with it, and JPEG smears colour a pixel further.
  const double margin_px = has_bleed(map) ? 0 : std::min(2.0, map.height / 16.0);
  const int lost_rows = static_cast<int>(std::ceil(margin_px));
  Image rows = blank_rows(map, map.height);
  for (int row = 0; row < map.height; ++row) {
    const int from_pole = std::min(row, map.height - 1 - row);
    if (from_pole >= lost_rows || map.height <= 2 * lost_rows) {
      spread_row(map, row, margin_px, row_of(rows, row));
    } else {
      spread_row(map, row == from_pole ? lost_rows : map.height - 1 - lost_rows, margin_px,
                 row_of(rows, row));
    }
  }
  smooth_towards_poles(rows);
  return rows;
}

Image rows_of_equirectangular(const Image& map, int height) {
  Image rows = blank_rows(map, height);
  for (int row = 0; row < height; ++row) {
    const double y = std::clamp((0.5 - latitude_at(row + 0.5, height) / std::numbers::pi) * map.height - 0.5,
                                0.0, map.height - 1.0);
    const int above = static_cast<int>(y);
    const int share = static_cast<int>((y - above) * 256);
    const std::uint8_t* from = &map.bytes[map.offset(0, above)];
    const std::uint8_t* to = &map.bytes[map.offset(0, std::min(above + 1, map.height - 1))];
    const Bytes out = row_of(rows, row);
    for (std::size_t byte = 0; byte < out.size(); ++byte) out[byte] = blended(from[byte], to[byte], share);
  }
  smooth_towards_poles(rows);
  return rows;
}

}  // namespace orrery::picture
