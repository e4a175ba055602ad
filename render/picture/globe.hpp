#pragma once

#include <array>
#include <optional>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "render/picture/image.hpp"
#include "render/picture/sphere_view.hpp"

/// Round things. Vectors are on the body's axes and lengths in its largest radius. Light is linear, and 1
/// shows a white surface that faces it as nearly white.
namespace orrery::picture {

/// Equirectangular maps, with longitude 0 in the middle.
struct Surface {
  enum class Alpha : unsigned char {
    nothing,
    east_slope,       ///< The red of `normals`, so that relief in motion costs no second sample.
    water_and_lights  ///< 0 is water, a half is dark land and 1 is a bright city.
  };
  Texture map;
  Alpha alpha = Alpha::nothing;
  Texture normals;
  Texture clouds;
  Texture clouded_map;  ///< `map` with `clouds` laid on it, for motion.
  float lunar = 0;      ///< 0 scatters as matt paint does, and 1 as the Moon's dust.
  bool geodetic = false;
};

/// Made-up roughness, for ground so near that the map has nothing left to show.
struct Grain {
  Texture tile;  ///< Two slopes and a brightness, each about a half.
  glm::vec3 u_axis{1, 0, 0};
  glm::vec3 v_axis{0, 1, 0};
  /// Three sizes of the tile: its place under the camera, tiles to the radius, and its weight.
  std::array<glm::vec4, 3> sizes{};
  float near_ground = 0;  ///< 1 where the waves of a sea show.
};

/// The shadow of another body, taken for a sphere.
struct Shadow {
  glm::vec3 centre{0};         ///< The point of its axis that is nearest to this body's centre.
  float radius = 0;            ///< The other sphere's.
  float sun_radius = 0;        ///< The Sun's, as if at the other sphere's distance.
  float sun_radius_slope = 0;  ///< How that shrinks for each step towards the Sun.
  float refracted = 0;         ///< How much red light the other sphere's air bends into the umbra.
};
inline constexpr std::size_t max_shadows = 3;

/// Light that air scatters to the camera, as √(L / (1 + L)). Columns go by the sine of half the azimuth
/// from the axis frame's x.
struct HazeTable {
  int columns = 0;
  int rows = 0;
  std::vector<glm::vec4> texels;
};

/// The air between the camera and the ground. Rows go by the fourth root of 1 - sin(the angle of incidence);
/// alpha is √(air mass / max_air_mass).
struct GroundHaze {
  static constexpr float max_air_mass = 48;
  HazeTable table;
  glm::vec3 zenith_depth{0};
  float horizon_air_mass = 35;
  glm::vec3 skylight{0};  ///< On the ground at noon, as a share of sunlight.
  glm::vec3 twilight{0};  ///< The least that the sky gives the ground.
  bool shadowed = false;  ///< Whether the table has the eclipse in it already.
};

/// The air that rays cross on their way past the limb. Rows go by the root of `rise` / `max_rise`, where
/// rise is the tangent of half the angle above the limb.
struct Sky {
  SphereView view;
  HazeTable table;
  double max_rise = 1;
  glm::vec3 to_sun{1, 0, 0};
  std::vector<Shadow> shadows;  ///< Those that the table lacks.
};

struct RingProfile {
  Texture texture;  ///< One row, clear at both ends.
  float inner = 1;
  float outer = 2;
};

struct Globe {
  SphereView view;
  Surface surface;
  glm::vec3 to_sun{1, 0, 0};
  glm::vec3 sunlight{1};
  glm::vec3 to_planet{1, 0, 0};
  glm::vec3 planetshine{0};
  glm::vec3 ambient{0};
  float cloud_opacity = 1;
  float lights = 1;
  float opacity = 1;
  std::vector<Shadow> shadows;
  std::optional<RingProfile> ring_shadow;
  std::optional<GroundHaze> haze;
  std::optional<Grain> grain;
};

/// Drawn after their planet, which hides and shades them.
struct Rings {
  SphereView view;
  RingProfile profile;
  glm::vec3 to_sun{1, 0, 0};
  glm::vec3 sunlight{1};
  float opacity = 1;
};

/// The boiling surface of a star.
struct StarDisc {
  SphereView view;
  glm::vec3 light{1};
  float cells = 60;  ///< To the radius.
  float phase = 0;   ///< From 0 to 1, and round again.
  float opacity = 1;
};

}  // namespace orrery::picture
