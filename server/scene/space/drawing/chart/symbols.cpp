#include "server/scene/space/drawing/chart/symbols.hpp"

#include <algorithm>

namespace orrery::scene::space {

picture::Dot star_symbol(const glm::vec2& at, double excess_mag, float scale) {
  const auto steps = static_cast<float>(std::clamp(excess_mag, 0.0, 8.0));
  // A white edge parts it from lines, and from a brighter star under it.
  const float edge = 0.25F + 0.12F * steps;
  return {.at = at,
          .radius = (0.7F + 0.44F * steps + 0.035F * steps * steps + edge) * scale,
          .outline = edge * scale,
          .outline_colour = glm::vec4(1)};
}

picture::Dot planet_symbol(const glm::vec2& at, float scale) {
  return {.at = at, .radius = 4.8F * scale, .outline = 1.7F * scale, .fill = glm::vec4(1)};
}

picture::Dot deep_sky_symbol(const glm::vec2& at, float radius, float scale) {
  return {.at = at,
          .radius = std::max(radius, 3.8F * scale),
          .outline = 0.9F * scale,
          .fill = {0, 0, 0, 0.1F},
          .outline_colour = {0, 0, 0, 0.55F}};
}

}  // namespace orrery::scene::space
