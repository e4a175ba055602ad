#pragma once

#include <array>
#include <memory>
#include <vector>

#include "render/picture/terrain.hpp"
#include "server/terrain/cube.hpp"
#include "server/terrain/land.hpp"

namespace orrery::terrain {

/// A patch as it is drawn, and what is needed to choose it and to cast its shadows.
struct Plot : Stored, picture::Patch {
  struct Quarter {
    glm::vec3 middle_m{0};  ///< From the origin.
    float reach_m = 0;
    float highest_m = 0;
    float slope = 0;  ///< Its range of heights over its width.
  };

  PatchId id;
  std::array<Quarter, 4> quarters;
  float lowest_m = 0;
  float height_step_m = 0;
  std::vector<std::uint16_t> heights;  ///< Of each texel, in steps from the lowest.

  float height_m(int x, int y) const {
    return lowest_m + height_step_m * static_cast<float>(heights[y * (texels + 1) + x]);
  }
  /// Shares run from 0 to 1 over the patch.
  float height_m(const glm::dvec2& share) const;
};

/// On average over the body.
double texel_m(const Land& land, int level);

/// It takes about a millisecond, and longer when tiles must be read. The same for any view, on every visit.
std::shared_ptr<const Plot> make_plot(const Land& land, const Looks& looks, const PatchId& id);

}  // namespace orrery::terrain
