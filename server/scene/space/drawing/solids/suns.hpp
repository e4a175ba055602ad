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
  /// The last of the surface beside an eclipsing body, if `cover` is that: a diamond, or a thin ring. It
  /// goes over the cover, and outshines the corona however much thinner than a pixel it is.
  void draw_sliver_past(const Solid& cover, Canvas& canvas) const;
  /// The dazzle in the eye, over everything.
  void draw_glare(Canvas& canvas) const;

 private:
  /// By a body not much larger in the sky. Lengths are in the Sun's radius.
  struct Eclipse {
    const Solid* cover = nullptr;
    double cover_radius = 0;
    double apart = 0;
    double left = 1;      ///< The share of the disc that it leaves.
    float open_limb = 1;  ///< The share of the limb.
    float sliver = 0;     ///< 1 when too little is left to need a filter.
    float corona = 0;
  };
  static Eclipse eclipse_by(const Solid& cover, double cover_radius, double apart, double left);

  std::optional<glm::dvec2> disc_centre(const Canvas& canvas) const;
  glm::vec2 flattening(const Canvas& canvas) const;

  const Exposure& exposure_;
  const Solid& solid_;
  glm::vec3 colour_;
  glm::vec3 tint_;
  double magnitude_;
  double uncovered_ = 1;
  Eclipse eclipse_;
  float filtered_;
};

}  // namespace orrery::scene::space
