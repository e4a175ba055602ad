#pragma once

#include <vector>

#include "server/scene/space/drawing/sky/photographs.hpp"

namespace orrery::scene::space {

/// Draws galaxies, nebulae and clusters, as bright and as large as they are from the camera: as a point, then
/// as a likeness of their type, then as a photograph.
class DeepField {
 public:
  explicit DeepField(const assets::Library& library);

  void draw(Canvas& canvas, const Exposure& exposure) const;

 private:
  /// What culling reads, kept close together.
  struct Entry {
    glm::dvec3 position_m;
    double radius_m;
    double luminosity;  ///< Over the square of the distance, it is 1 for magnitude 0.
  };
  class Pass;

  const assets::DeepSky& catalogue_;
  Photographs photographs_;
  std::vector<picture::Texture> likenesses_;
  std::vector<Entry> entries_;  ///< As the catalogue's objects.
  std::vector<int> by_brightness_;
  std::vector<int> landmarks_;  ///< Those that may be named without being seen.
};

}  // namespace orrery::scene::space
