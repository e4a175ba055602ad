#pragma once

#include <vector>

#include "server/sky/system.hpp"

namespace orrery::sky {

/// The stars by their direction from the Sun, so that those outside a field are passed over by the hundred.
/// Get it with Library::derived().
class StarIndex {
 public:
  explicit StarIndex(const assets::Library& library);

  /// In the catalogue's order: every star that may be within `reach_rad` of the unit vector `ahead`, before
  /// aberration, and no fainter than `faintest_mag`, with some that are not.
  std::vector<int> candidates(const StarFrame& frame, const glm::dvec3& ahead, double reach_rad,
                              double faintest_mag) const;

 private:
  struct Cell {
    glm::dvec3 middle{0};
    double radius_rad = 0;
    /// These bound how far parallax and proper motion take its stars.
    double over_nearest_m = 0;
    double fastest_rad_s = 0;
    std::vector<int> stars;
  };

  const std::vector<assets::Star>& stars_;
  std::vector<Cell> cells_;
};

}  // namespace orrery::sky
