#pragma once

#include <memory>
#include <vector>

#include <glm/mat3x3.hpp>

#include "render/picture/globe.hpp"

namespace orrery::picture {

struct Mesh;

/// A body of any shape, which casts shadows on itself. Vectors, lengths and light are as a Globe's.
struct Rock {
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Mesh> rough_mesh;  ///< The same with fewer triangles, for motion.
  glm::dmat3 world_from_body{1};           ///< With its size.
  glm::dvec3 centre{0};                    ///< From the camera, in the world.
  Texture map;                             ///< Equirectangular, as seen from the centre.
  Texture normals;                         ///< May be null.
  glm::vec3 to_sun{1, 0, 0};
  glm::vec3 sunlight{1};
  glm::vec3 to_planet{1, 0, 0};
  glm::vec3 planetshine{0};
  glm::vec3 ambient{0};
  std::vector<Shadow> shadows;
};

}  // namespace orrery::picture
