#pragma once

#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "render/picture/recycled.hpp"

/// Flat things, already projected. Colours are as displayed.
namespace orrery::picture {

/// A point of light: a Gaussian core in a soft halo, added to what is behind.
struct Sprite {
  glm::vec2 at{0};
  float sigma = 0.7F;
  float halo = 0;     ///< Its strength, as a share of `peak`.
  glm::vec3 peak{1};  ///< Above 1 the middle burns out to white.
};

struct Sprites {
  std::vector<Sprite> sprites;
};

struct Segment {
  glm::vec2 from{0};
  glm::vec2 to{0};
  glm::vec4 from_colour{1};
  glm::vec4 to_colour{1};
  float width = 1;
};

struct Lines {
  List<Segment> segments;
};

struct Corner {
  glm::vec2 at{0};
  glm::vec4 colour{1};
};

/// Tinted areas. Their edges are not smoothed, so they are faint or have an outline.
struct Fills {
  List<Corner> corners;  ///< Three to a triangle.
};

/// The light around a bright disc, falling from `colour` at its edge to nothing at `reach`.
struct Glow {
  glm::vec2 at{0};
  float radius = 1;
  float falloff = 1;  ///< The distance from the edge at which it is a quarter as bright.
  float reach = 10;
  glm::vec3 colour{1};
  float streamers = 0;  ///< 1 for a corona.
  float turn_rad = 0;   ///< Of the corona's equator on the screen.
  /// A point p from `at` counts as p + flattening · dot(p, flattening), so a disc is narrower that way.
  glm::vec2 flattening{0};
};

/// What another disc leaves of a bright one whose middle it covers, with the bloom round that.
struct Sliver {
  glm::vec2 at{0};
  float radius = 1;
  glm::vec2 cover{0};       ///< The other's centre from `at`, in radii.
  float cover_radius = 1;   ///< In radii.
  glm::vec2 flattening{0};  ///< As a Glow's.
  glm::vec3 colour{1};
};

/// The sunlit part of a disc, evenly bright.
struct Phase {
  glm::vec2 at{0};
  float radius = 1;
  glm::vec2 sunwards{1, 0};
  float terminator = 0;  ///< Where it crosses the middle, in radii sunwards: -1 is full.
  glm::vec3 colour{1};
};

}  // namespace orrery::picture
