#include "render/gl/passes/far_haze.hpp"

#include <algorithm>
#include <cmath>

namespace orrery::gl {

picture::Image far_haze(const picture::HazeTable& table) {
  constexpr int columns = 16;
  constexpr int rows = 32;
  const auto texel_at = [&](float across, float down) {
    const glm::vec2 place =
        glm::min(glm::vec2(across, down), 0.9999F) * glm::vec2(table.columns - 1, table.rows - 1);
    const glm::vec2 share = glm::fract(place);
    const glm::vec4* first =
        &table.texels[static_cast<int>(place.y) * table.columns + static_cast<int>(place.x)];
    return glm::mix(glm::mix(first[0], first[1], share.x),
                    glm::mix(first[table.columns], first[table.columns + 1], share.x), share.y);
  };

  // As shaders/haze.glsl and globe.glsl read the table.
  picture::Image coarse{.width = columns, .height = rows, .channels = 4};
  coarse.bytes.reserve(coarse.offset(0, rows));
  for (int row = 0; row < rows; ++row) {
    const float facing = static_cast<float>(row) / (rows - 1);
    const float down = std::sqrt(facing / std::sqrt(1 + std::sqrt(1 - facing * facing)));
    for (int column = 0; column < columns; ++column) {
      const glm::vec4 texel = texel_at(std::sqrt(static_cast<float>(column) / (columns - 1)), down);
      const glm::vec3 squeezed = glm::vec3(texel) * glm::vec3(texel);
      const glm::vec4 stored{glm::sqrt(squeezed / (1.004F - squeezed)) / 2.0F, texel.a};
      for (int channel = 0; channel < 4; ++channel)
        coarse.bytes.push_back(static_cast<std::uint8_t>(std::lround(255 * std::min(stored[channel], 1.0F))));
    }
  }
  return resized(coarse, 8 * columns, 4 * rows);
}

}  // namespace orrery::gl
