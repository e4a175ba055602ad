#pragma once

#include <vector>

#include <glm/mat3x3.hpp>

#include "render/picture/mesh.hpp"

namespace orrery::picture {

/// A mesh as the Sun sees it, for its shadows. In the Sun's frame the mesh lies within the unit ball, and z
/// is sunwards.
struct SunView {
  SunView(const Mesh& mesh, const glm::vec3& to_sun, int side);

  glm::mat3 sun_from_body;
  /// `side` by `side`, over x and y from -1 to 1: the z of what is lit there, or -1.
  std::vector<float> heights;
};

}  // namespace orrery::picture
