#include "server/terrain/landform.hpp"

#include <bit>
#include <cmath>

#include <glm/common.hpp>

#include "protocol/error.hpp"
#include "server/assets/files.hpp"
#include "server/assets/library.hpp"
#include "server/logging/log.hpp"
#include "server/terrain/lanes.hpp"

namespace orrery::terrain {

Sheets::Sheets(const glm::dvec3& up) {
  constexpr double overlap = 0.01;
  const glm::dvec3 size = glm::abs(up);
  const double least = std::max({size.x, size.y, size.z}) - overlap;
  float squares = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] <= least) continue;
    const double scale = 2 / (1 + size[axis]);
    face = up[axis] > 0 ? axis : axis + 3;
    at[count] = {up[(axis + 1) % 3] * scale + 0.137 * face, up[(axis + 2) % 3] * scale};
    weights[count] = smooth_ramp(static_cast<float>(size[axis] - least), 0, overlap);
    squares += weights[count] * weights[count];
    ++count;
  }
  // Where they blend, the ground is as rough as anywhere.
  for (int sheet = 0; count > 1 && sheet < count; ++sheet) weights[sheet] /= std::sqrt(squares);
}

void Landform::add_level(int side, const auto& texel_at) {
  Level level{side, {}};
  level.texels.reserve(static_cast<std::size_t>(side) * (side + Level::overlap));
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side + Level::overlap; ++x) {
      const glm::ivec2 texel = texel_at(x & (side - 1), y);
      level.texels.push_back({static_cast<std::int16_t>(texel.x), static_cast<std::int16_t>(texel.y)});
    }
  }
  levels_.push_back(std::move(level));
}

Landform::Landform(const std::filesystem::path& file) {
  try {
    const picture::Image image = assets::read_image(file, 4);
    if (image.width != image.height || !std::has_single_bit(static_cast<unsigned>(image.width)))
      assets::refuse(file, "", "must be square, and a power of two wide");
    add_level(image.width, [&](int x, int y) {
      const std::uint8_t* rgb = &image.bytes[image.offset(x, y)];
      return glm::ivec2((rgb[0] - 128) * 256 + rgb[1], (rgb[2] - 128) * 8);
    });
  } catch (const protocol::Error& error) {
    logging::log(logging::Level::warning, "landform left out", {{"reason", error.what()}});
    add_level(1, [](int, int) { return glm::ivec2(0); });
  }
  while (levels_.back().side > 1) {
    add_level(levels_.back().side / 2, [&fine = levels_.back()](int x, int y) {
      glm::ivec2 sum{0};
      for (int part = 0; part < 4; ++part) {
        const auto& texel = fine.texels[fine.index(2 * x + part % 2, 2 * y + part / 2)];
        sum += glm::ivec2(texel[0], texel[1]);
      }
      return sum / 4;
    });
  }
}

template <bool Cubic>
void Landform::read_level(const Level& level, glm::dvec2 at, const glm::dvec2& step,
                          std::span<glm::vec2> points) {
  // In fixed point, where a shift and a mask find the texel and wrap it round.
  constexpr int bits = 24;
  constexpr std::int64_t whole = 1 << bits;
  auto x = static_cast<std::int64_t>(at.x * whole);
  auto y = static_cast<std::int64_t>(at.y * whole);
  const auto step_x = static_cast<std::int64_t>(step.x * whole);
  const auto step_y = static_cast<std::int64_t>(step.y * whole);
  for (glm::vec2& point : points) {
    const float across = static_cast<float>(static_cast<int>(x & (whole - 1))) / whole;
    const float down = static_cast<float>(static_cast<int>(y & (whole - 1))) / whole;
    const Lanes columns = (Cubic ? cubic_weights(across) : linear_weights(across)) * (1.0F / 256 / 65536);
    const Lanes rows = Cubic ? cubic_weights(down) : linear_weights(down);
    Lanes heights{};
    Lanes shades{};
#pragma GCC unroll 4
    for (int row = Cubic ? 0 : 1; row < (Cubic ? 4 : 3); ++row) {
      const WholeLanes texels =
          four_pixels(&level.texels[level.index((x >> bits) - 1, (y >> bits) - 1 + row)]);
      heights += lanes_of(texels << 16) * rows[row];
      shades += lanes_of(texels & -65536) * rows[row];
    }
    point = {sum_of(heights * columns), sum_of(shades * columns)};
    x += step_x;
    y += step_y;
  }
}

void Landform::read(const glm::dvec2& first, const glm::dvec2& step, float finest,
                    std::span<glm::vec2> points) const {
  const Level& level = levels_[std::min<std::size_t>(std::bit_width(static_cast<unsigned>(finest * 0.75F)),
                                                     levels_.size() - 1)];
  const double shrink = 1.0 * level.side / levels_[0].side;
  (finest > 0.6F ? read_level<false> : read_level<true>)(level, first * shrink - 0.5, step * shrink, points);
}

}  // namespace orrery::terrain
