#pragma once

#include <mutex>
#include <vector>

#include "server/scene/space/drawing/canvas.hpp"

namespace orrery::scene::space {

/// One body's cities and features. The body must outlive it.
class PlaceNames {
 public:
  explicit PlaceNames(const assets::Body& body) : body_(body) {}

  /// Names and lists those that are large enough on the screen.
  void draw(Canvas& canvas, const Solid& solid) const;

 private:
  /// A place in few bytes, so that a hundred thousand can be passed over in a frame.
  struct Spot {
    glm::vec3 point_m;  ///< On the body's axes, at true scale.
    float prominence_m;
  };
  const std::vector<Spot>& spots() const;

  const assets::Body& body_;
  mutable std::once_flag spots_made_;
  mutable std::vector<Spot> spots_;
};

}  // namespace orrery::scene::space
