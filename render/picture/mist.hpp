#pragma once

#include "render/picture/globe.hpp"

namespace orrery::picture {

/// A soft light of any shape, added to what is behind: a coarse grid of displayed colours, stretched over a
/// box.
struct Mist {
  glm::vec2 corner{0};
  float cell = 4;
  HazeTable grid;  ///< Its rows go down the picture.
};

}  // namespace orrery::picture
