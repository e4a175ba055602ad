#include "server/scene/common/starlight.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>

namespace orrery::scene {

glm::vec3 black_body_colour(float temperature_k) {
  struct Swatch {
    float temperature_k;
    glm::vec3 colour;
  };
  // Against a white of about 6500 K.
  static constexpr auto swatches = std::to_array<Swatch>({{3170, {1.00F, 0.58F, 0.32F}},
                                                          {3640, {1.00F, 0.70F, 0.44F}},
                                                          {4300, {1.00F, 0.81F, 0.58F}},
                                                          {5280, {1.00F, 0.91F, 0.77F}},
                                                          {6880, {0.98F, 0.97F, 1.00F}},
                                                          {10100, {0.74F, 0.82F, 1.00F}},
                                                          {40000, {0.58F, 0.70F, 1.00F}}});
  const Swatch* hot = std::ranges::lower_bound(swatches.begin() + 1, swatches.end() - 1, temperature_k, {},
                                               &Swatch::temperature_k);
  const Swatch* cool = hot - 1;
  // Colour goes evenly with the reciprocal.
  const float share =
      (1 / cool->temperature_k - 1 / temperature_k) / (1 / cool->temperature_k - 1 / hot->temperature_k);
  return glm::mix(cool->colour, hot->colour, std::clamp(share, 0.0F, 1.0F));
}

picture::Sprite point_of_light(const glm::dvec2& at, double excess, const glm::vec3& colour) {
  // A screen spans 6 magnitudes and the sky 12, so light is compressed, and the bright ones grow instead.
  constexpr float least_sigma = 0.6F;
  const auto steps = static_cast<float>(std::min(excess, 8.5) + 0.5 * std::clamp(excess - 8.5, 0.0, 4.0));
  const float light = 0.095F * std::exp(0.68F * steps) * glm::smoothstep(0.0F, 0.8F, steps);
  const float growth = light > 0.8F ? std::pow(light / 0.8F, 0.33F) : 1;
  return {.at = at,
          .sigma = least_sigma * growth,
          .halo = 0.11F * glm::smoothstep(2.0F, 6.0F, light),
          .peak = colour * (light / (growth * growth))};
}

}  // namespace orrery::scene
