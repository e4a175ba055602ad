#pragma once

#include <glm/mat3x3.hpp>

#include "render/picture/image.hpp"

namespace orrery::picture {

/// A photograph of all that stands round the camera, with a clear sky.
struct Landscape {
  /// With premultiplied alpha. Azimuth goes from north at the left edge through east, and elevation from
  /// `top_rad` down to the nadir.
  Texture panorama;
  double top_rad = 0;
  glm::dmat3 world_from_enu{1};
  glm::vec3 colour{1};  ///< As displayed, for its white.
};

}  // namespace orrery::picture
