#pragma once

#include <span>

#include "render/picture/picture.hpp"

namespace orrery::scene {

struct WantedLabel {
  picture::Text text;
  glm::vec2 at{0};
  float gap = 0;  ///< From `at` to the text on its right. With 0 the text is centred on `at`.
  float size = 13;
  glm::vec4 colour{1};
  double priority = 0;       ///< The higher one wins a clash. If it changed in motion, labels would swap.
  float presence = 1;        ///< From 0 to 1: how much it wants to be seen.
  bool either_side = false;  ///< It may go to the left when the right has no room.
  picture::Handle handle = 0;
  bool fixed = false;  ///< It is set where it asks, as in a key, and others keep clear of it.
};

/// Adds to the picture the labels that have room. Their boxes never meet. It keeps no state, and in motion
/// each opacity is continuous in the positions and presences, so labels fade and never flicker.
void place_labels(std::span<const WantedLabel> wanted, picture::Picture& picture);

}  // namespace orrery::scene
