#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

/// Arithmetic that the layer's inner loops share.
namespace orrery::terrain {

/// Four floats that one instruction works on, with GCC and Clang alike.
using Lanes = float __attribute__((vector_size(16)));

using WholeLanes = std::int32_t __attribute__((vector_size(16)));

inline Lanes lanes_of(WholeLanes wholes) { return __builtin_convertvector(wholes, Lanes); }

/// Four pixels in a row, of four bytes each.
inline WholeLanes four_pixels(const void* first) {
  static_assert(std::endian::native == std::endian::little);
  WholeLanes pixels;
  std::memcpy(&pixels, first, sizeof pixels);
  return pixels;
}

inline float sum_of(Lanes lanes) { return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]); }

/// The weights of four values in a row, for a point `f` of the way from the second to the third. This is the
/// cubic of Mitchell and Netravali (1988) with B = C = 1/3, which neither rings nor blurs much.
inline Lanes cubic_weights(float f) {
  constexpr Lanes cubes{-7, 21, -21, 7};
  constexpr Lanes squares{15, -36, 27, -6};
  constexpr Lanes slopes{-9, 0, 9, 0};
  constexpr Lanes levels{1, 16, 1, 0};
  return (((cubes * f + squares) * f + slopes) * f + levels) * (1.0F / 18);
}

inline Lanes linear_weights(float f) { return Lanes{0, 1, 0, 0} + Lanes{0, -1, 1, 0} * f; }

/// 0 at `from` and 1 at `to`, either of which may be the larger.
inline float ramp(float value, float from, float to) {
  return std::min(std::max((value - from) * (1 / (to - from)), 0.0F), 1.0F);
}

inline float smooth_ramp(float value, float from, float to) {
  const float share = ramp(value, from, to);
  return share * share * (3 - 2 * share);
}

inline Lanes mixed(Lanes from, Lanes to, float share) { return from + (to - from) * share; }

/// Without a call to the library, which plain x86-64 needs for std::floor.
inline std::int64_t floored(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return whole - (static_cast<double>(whole) > value ? 1 : 0);
}

}  // namespace orrery::terrain
