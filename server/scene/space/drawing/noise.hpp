#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace orrery::scene::space {

/// From 0 to 1. Unlike the standard distributions, it is the same with every library.
inline float uniform(std::minstd_rand& random) { return static_cast<float>(random() % 65536) / 65536; }

/// Smooth random hills from about -0.5 to 0.5, one to a unit, which repeat every `period` units.
class Noise {
 public:
  Noise(int period, std::uint32_t seed)
      : period_(period), corners_(static_cast<std::size_t>(period) * period) {
    std::minstd_rand random(seed);
    for (glm::vec2& slope : corners_) {
      const float angle = 6.2831853F * uniform(random);
      slope = {std::cos(angle), std::sin(angle)};
    }
  }

  /// `point` must not be negative.
  float at(const glm::vec2& point) const {
    const glm::ivec2 cell(point);
    const glm::vec2 inside = point - glm::vec2(cell);
    const auto corner = [&](int x, int y) {
      const glm::vec2& slope = corners_[(cell.y + y) % period_ * period_ + (cell.x + x) % period_];
      return slope.x * (inside.x - static_cast<float>(x)) + slope.y * (inside.y - static_cast<float>(y));
    };
    const glm::vec2 blend = inside * inside * (3.0F - 2.0F * inside);
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), blend.x),
                    glm::mix(corner(0, 1), corner(1, 1), blend.x), blend.y);
  }

  /// Each octave is twice as fine as the last, and `persistence` times as strong.
  float octaves(glm::vec2 point, int count, float persistence) const {
    float sum = 0;
    for (float strength = 1; count > 0; --count, strength *= persistence, point *= 2)
      sum += strength * at(point);
    return sum;
  }

 private:
  int period_;
  std::vector<glm::vec2> corners_;
};

}  // namespace orrery::scene::space
