#pragma once

#include <array>
#include <functional>
#include <memory>

#include "render/picture/terrain.hpp"
#include "server/terrain/land.hpp"

namespace orrery::terrain {

/// A view of a land, on the body's axes and at true scale.
struct Outlook {
  glm::dvec3 eye_m{0};
  std::array<glm::dvec3, 4> sides{};  ///< Unit normals of the picture's edges, inwards.
  /// A curved picture has none, and lies within an angle of its middle.
  glm::dvec3 ahead{0};
  double reach_rad = 0;
  double pixel_rad = 1e-3;
  double texel_px = 1;  ///< How large a texel may be.
  Looks looks;
  glm::dvec3 to_sun{1, 0, 0};
  double sun_radius_rad = 0;
};

struct Selection {
  std::shared_ptr<const picture::PatchList> list;
  std::function<void()> load;  ///< As picture::Terrain::load.
};

/// For a moving picture: the best of the patches that there are, while the load makes the coarsest that lack.
/// There are none until they are finer than `stand_in_m`, or as fine as they need be.
Selection select_at_hand(const Land& land, const Outlook& outlook, double stand_in_m);

/// For a still: the load makes every patch that the view calls for, and casts their shadows.
Selection select_all(const Land& land, const Outlook& outlook);

}  // namespace orrery::terrain
