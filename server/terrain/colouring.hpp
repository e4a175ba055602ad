#pragma once

#include "server/terrain/probe.hpp"

namespace orrery::terrain {

/// Turns what the maps say of a place into the look of one texel. Where a map is much coarser than the
/// texels, its blur is resolved into shores, snow and bare rock, by the lie of the land.
class Colouring {
 public:
  struct Texel {
    Lanes colour{};  ///< The last lane is the first square's alpha in picture::Patch::maps.
    float water = 0;
  };

  Colouring(const Land& land, double texel_m);

  /// `slope` is the tangent, and `river` the share that one covers.
  Texel of(const Sample& sample, float height_m, float slope, float river) const;

 private:
  Lanes weathered(const Sample& sample, float height_m, float slope) const;

  bool has_weather_;
  Lanes plain_{};
  float made_up_ = 0;  ///< 0 while the colour map has a pixel for each texel, and 1 when it is far coarser.
  float own_made_up_ = 0;  ///< The same for the administrator's.
  float shore_sharpness_ = 1;
  float close_ = 0;  ///< 1 where single fields and streets would show.
};

}  // namespace orrery::terrain
