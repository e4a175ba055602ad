#pragma once

#include <vector>

#include "server/scene/space/drawing/exposure.hpp"
#include "server/scene/space/drawing/sky/spiral.hpp"

namespace orrery::scene::space {

/// The band across the sky from near the Sun, which gives way to the spiral as the camera leaves.
class MilkyWay {
 public:
  explicit MilkyWay(const assets::Library& library);

  void draw(Canvas& canvas, const Exposure& exposure) const;

 private:
  void draw_particles(Canvas& canvas, const glm::dvec3& centre_m, float brightness) const;

  picture::Texture band_;
  picture::Texture face_;
  std::vector<spiral::Particle> particles_;
};

}  // namespace orrery::scene::space
