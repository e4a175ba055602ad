#pragma once

#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// The Sun, or the star that the camera rides.
class Sun {
 public:
  Sun(const Canvas& canvas, const Exposure& exposure, const Solid& solid);

  double magnitude() const { return magnitude_; }
  /// The surface and what lies round it, which nearer bodies then cover.
  void draw_disc(Canvas& canvas) const;
  /// The dazzle in the eye, over everything.
  void draw_glare(Canvas& canvas) const;

 private:
  const Exposure& exposure_;
  const Solid& solid_;
  glm::vec3 colour_;
  glm::vec3 tint_;
  double magnitude_;
  double uncovered_ = 1;
  float corona_ = 0;
  float filtered_;
};

}  // namespace orrery::scene::space
