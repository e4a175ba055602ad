#pragma once

#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// A moon in its planet's sky, or a planet in its moon's. It is too bright for an eye that sees the stars,
/// and yet shows its phase, however few pixels it has.
class Moonlight {
 public:
  Moonlight(const Canvas& canvas, const Exposure& exposure, const Solid& solid);

  /// 1 for such a body, falling to 0 as the camera leaves the ground. It stands in for the point of light.
  float presence() const { return presence_; }
  /// What to multiply the sunlight on its globe by.
  float gain() const;
  /// For Exposure::dazzled.
  float dazzle() const;
  /// Its glare, and its phase where the globe is too small to show that. They go over the globe.
  void draw(Canvas& canvas, double magnitude) const;

 private:
  const Canvas& canvas_;
  const Exposure& exposure_;
  const Solid& solid_;
  float presence_ = 0;
  float night_ = 1;
  float phase_ = 0;   ///< The share of its disc that faces the Sun.
  float sunlit_ = 1;  ///< Less in an eclipse.
  glm::vec3 tint_{1};
};

/// 1 near the ground of a planet or a moon, and 0 from a radius up.
float nearness_to_ground(const Canvas& canvas);

}  // namespace orrery::scene::space
