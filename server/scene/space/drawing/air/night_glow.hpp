#pragma once

#include "server/scene/space/drawing/canvas.hpp"

namespace orrery::scene::space {

/// What lamps and the Moon add to the Earth's night sky, as multiples of the darkest sky's light.
struct NightGlow {
  NightGlow() = default;
  /// For a camera in the Earth's air.
  NightGlow(const Canvas& canvas, float immersion);

  double total() const { return 1 + lamps + moon; }
  /// As the eye, which adapts to it, shows it overhead.
  glm::vec3 shown() const;

  double lamps = 0;
  double moon = 0;
};

}  // namespace orrery::scene::space
