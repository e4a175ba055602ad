#pragma once

#include <vector>

#include <glm/mat3x3.hpp>

#include "render/picture/image.hpp"
#include "render/picture/sphere_view.hpp"

/// Things that fill the picture, and so come first.
namespace orrery::picture {

/// An equirectangular map of the directions of the world. It replaces what is behind it.
struct SkyMap {
  Texture map;
  float brightness = 1;
  std::vector<SphereView> covers;  ///< What will be drawn over it, and so need not be filled.
  bool negative = false;           ///< Grey on white.
};

/// A thin disc with a picture on it, inside a glowing bulge and a thick disc. Lengths are in disc radii.
struct GalaxyGlow {
  Texture face;
  glm::dmat3 disc_from_world{1};
  glm::dvec3 camera{0, 0, 2};  ///< From the centre, on the disc's axes.
  float brightness = 1;
};

}  // namespace orrery::picture
