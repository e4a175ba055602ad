#include "render/picture/sky_image.hpp"

#include <glm/matrix.hpp>

namespace orrery::picture {

glm::dmat3 world_from_corners(const std::array<glm::dvec3, 4>& corners) {
  // The lengths at which the four directions end on a parallelogram.
  const glm::dvec3 lengths = glm::inverse(glm::dmat3(-corners[0], corners[1], corners[3])) * corners[2];
  const glm::dvec3 top_left = corners[0] * lengths[0];
  return {corners[1] * lengths[1] - top_left, corners[3] * lengths[2] - top_left, top_left};
}

Texture black_texture() {
  static const auto black = std::make_shared<const TextureSource>(
      TextureSource{.load = [] { return Image{1, 1, 4, {0, 0, 0, 0}}; }, .instant = true});
  return black;
}

}  // namespace orrery::picture
