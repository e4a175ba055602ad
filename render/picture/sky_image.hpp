#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include "render/picture/image.hpp"

namespace orrery::picture {

/// One place where an image lies.
struct ImagePatch {
  /// Takes (u, v, 1) to the direction of that point of the image: (0, 0) is its top left corner, and (1, 1)
  /// its bottom right. So the columns are its top edge, its left edge and that corner, in any unit.
  glm::dmat3 world_from_image{1};
  glm::vec3 colour{1};  ///< As displayed, for the image's white.
  /// A bit for each cell of an 8 by 8 grid, row by row, that has any light. Without a GPU, filling black
  /// costs.
  std::uint64_t lit_cells = ~std::uint64_t{0};
};

/// An image with a black ground, which lightens what is behind it, on any number of flat patches.
struct SkyImage {
  Texture image;
  std::vector<ImagePatch> patches;
  bool grey = false;     ///< The image has one channel.
  float saturation = 1;  ///< 0 takes its colours away.
  float black = 0;       ///< What is darker than this, from 0 to 1, is left out.
};

/// They are asked for together, so that a still waits once for all.
struct SkyImages {
  std::vector<SkyImage> images;
};

/// For ImagePatch, from the directions of the top left, top right, bottom right and bottom left corners.
glm::dmat3 world_from_corners(const std::array<glm::dvec3, 4>& corners);

/// A TextureSource's stand-in that shows nothing, so that a moving picture never waits for the image.
Texture black_texture();

}  // namespace orrery::picture
