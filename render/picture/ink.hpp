#pragma once

#include <vector>

#include <glm/glm.hpp>

#include "render/picture/sphere_view.hpp"

/// Flat shapes that cover what is behind them, as on paper. Colours are as displayed.
namespace orrery::picture {

/// A disc in an outline.
struct Dot {
  glm::vec2 at{0};
  float radius = 1;  ///< To the outline's outer edge.
  float outline = 0;
  glm::vec4 fill{0, 0, 0, 1};
  glm::vec4 outline_colour{0, 0, 0, 1};
};

struct Dots {
  std::vector<Dot> dots;
};

/// A body in one colour, with a line along its limb.
struct Silhouette {
  SphereView view;
  float outline = 1.4F;
  glm::vec3 fill{1};
  glm::vec3 outline_colour{0};
};

/// Fills what lies outside a fisheye's disc, or past a panorama's poles, with one colour.
struct Surround {
  glm::vec3 colour{0};
};

}  // namespace orrery::picture
