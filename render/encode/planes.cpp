#include "render/encode/planes.hpp"

#include <bit>
#include <cstring>

namespace orrery::encode {
namespace {

// The weights are in 256ths, so that every sum fits in 16 bits and the compiler does eight at once.

static_assert(std::endian::native == std::endian::little);

/// Red is the low byte.
std::uint32_t pixel_at(const std::uint8_t* row, std::size_t x) {
  std::uint32_t pixel = 0;
  std::memcpy(&pixel, row + 4 * x, sizeof pixel);
  return pixel;
}

std::uint8_t weigh(std::uint16_t r, std::uint16_t g, std::uint16_t b, int of_r, int of_g, int of_b,
                   int zero) {
  return static_cast<std::uint16_t>(of_r * r + of_g * g + of_b * b + (zero << 8) + 128) >> 8U;
}

void luma_row(const std::uint8_t* __restrict row, std::size_t width, std::uint8_t* __restrict luma) {
  for (std::size_t x = 0; x < width; ++x) {
    const std::uint32_t pixel = pixel_at(row, x);
    luma[x] = weigh(pixel & 255U, pixel >> 8U & 255U, pixel >> 16U & 255U, 47, 157, 16, 16);
  }
}

void chroma_row(const std::uint8_t* __restrict upper, const std::uint8_t* __restrict lower, std::size_t width,
                std::uint8_t* __restrict blue, std::uint8_t* __restrict red) {
  constexpr std::uint32_t alternate = 0x00FF00FF;
  for (std::size_t x = 0; x < width; ++x) {
    // Each word sums two channels, and starts with the half that rounds their means.
    std::uint32_t red_and_blue = 0x00020002;
    std::uint32_t green_and_alpha = 0x00020002;
    for (const std::uint32_t pixel : {pixel_at(upper, 2 * x), pixel_at(upper, 2 * x + 1),
                                      pixel_at(lower, 2 * x), pixel_at(lower, 2 * x + 1)}) {
      red_and_blue += pixel & alternate;
      green_and_alpha += pixel >> 8U & alternate;
    }
    const std::uint16_t r = red_and_blue >> 2U & 255U;
    const std::uint16_t g = green_and_alpha >> 2U & 255U;
    const std::uint16_t b = red_and_blue >> 18U;
    blue[x] = weigh(r, g, b, -26, -86, 112, 128);
    red[x] = weigh(r, g, b, 112, -102, -10, 128);
  }
}

void convert_rows(const picture::Image& image, std::uint8_t* luma, std::uint8_t* blue, std::uint8_t* red) {
  const auto width = static_cast<std::size_t>(image.width);
  for (int y = 0; y < image.height; y += 2, luma += 2 * width, blue += width / 2, red += width / 2) {
    const std::uint8_t* upper = &image.bytes[image.offset(0, y)];
    luma_row(upper, 2 * width, luma);
    chroma_row(upper, upper + 4 * width, width / 2, blue, red);
  }
}

#ifdef __x86_64__
/// The same code, sixteen at once. `target_clones` would choose before a sanitizer has started, and crash it.
[[gnu::target("avx2"), gnu::flatten]] void convert_rows_widely(const picture::Image& image,
                                                               std::uint8_t* luma, std::uint8_t* blue,
                                                               std::uint8_t* red) {
  convert_rows(image, luma, blue, red);
}
#endif

}  // namespace

void to_planes(const picture::Image& image, std::uint8_t* luma, std::uint8_t* blue, std::uint8_t* red) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return convert_rows_widely(image, luma, blue, red);
#endif
  convert_rows(image, luma, blue, red);
}

}  // namespace orrery::encode
