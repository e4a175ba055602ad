#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>

#include "render/picture/globe.hpp"

/// Ground with relief. Vectors are on the body's axes, and lengths in metres.
namespace orrery::picture {

/// A square of ground. Its texels and vertices lie on its edges, and its neighbours share those.
struct Patch {
  static constexpr int texels = 64;  ///< Steps along a side.
  static constexpr int cells = 16;

  glm::dvec3 origin_m{0};  ///< From the body's centre.
  float texel_m = 1;
  /// From the origin, with the height last; row by row, anticlockwise from outside.
  std::vector<glm::vec4> vertices;
  /// How far the mesh strays when only every second vertex is used, and every fourth.
  std::array<float, 2> error_m{};
  /// Two squares, one under the other. The first is the colour, with alpha as
  /// Surface::Alpha::water_and_lights. The second is how the normal leans from the vertical, as a share of
  /// `lean` about 128, with clouds in alpha.
  Image maps;
  float lean = 1;
};

struct ShownPatch {
  static constexpr int whole = 15;
  std::shared_ptr<const Patch> patch;
  int quarters = whole;  ///< A bit each, row by row.
  int step = 1;          ///< Between the vertices that are used: 1, 2 or 4.
  /// The share of the Sun that each texel sees. Empty where no shadows were cast.
  std::vector<std::uint8_t> sunlit;
};

struct PatchList {
  std::vector<ShownPatch> patches;  ///< The nearest first.
  glm::dvec3 eye_m{0};              ///< From the body's centre; never under these patches.
  bool ready = false;
};

/// The air between the camera and ground of any height, which thins exponentially.
struct TerrainHaze {
  /// The light that a ray would gather if it were opaque. Rows go by the root of the angle at the body's
  /// centre between the camera and the ground, over `widest_rad`.
  HazeTable table;
  float widest_rad = 1;
  glm::vec3 gas_per_m{0};  ///< What each takes from a ray, at height 0.
  glm::vec3 dust_per_m{0};
  glm::vec2 scale_heights_m{1};
  float top_m = 1;
  float share = 1;  ///< How much of it is shown between the camera and the ground.
};

struct Terrain {
  /// The lighting, and the smooth globe that stands in for as long as there are no patches.
  Globe globe;
  glm::dmat3 world_from_body{1};  ///< Through the lens.
  glm::dvec3 radii_m{1};
  std::optional<TerrainHaze> haze;
  float far_relief = 1;  ///< How much steeper slopes are lit from afar.
  float bounce = 0;      ///< The share of sunlight that the ground round about throws into shadows.
  float clear_m = 0;     ///< There are no clouds within this distance of the camera.
  std::shared_ptr<const PatchList> list;
  /// Makes patches, on any thread. The picture must wait for it if the list is not ready; otherwise it
  /// sharpens later ones. May be empty.
  std::function<void()> load;
};

}  // namespace orrery::picture
