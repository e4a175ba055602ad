#pragma once

#include <vector>

#include "render/picture/terrain.hpp"
#include "server/terrain/cube.hpp"
#include "server/terrain/probe.hpp"

namespace orrery::terrain {

/// A patch's texels, with a margin round them.
class Survey {
 public:
  static constexpr int margin = 3;
  static constexpr int side = picture::Patch::texels + 1 + 2 * margin;

  /// Each of the probe's terms is read only as finely as it varies, and is interpolated from there.
  Survey(Probe& probe, const PatchId& id, double texel_m);

  static int index(int x, int y) { return (y + margin) * side + x + margin; }
  const Sample& at(int index) const { return samples_[index]; }
  const Sample& at(int x, int y) const { return samples_[index(x, y)]; }

 private:
  /// The thread's own, and used again by its next survey: fresh memory would cost as much as filling it.
  std::vector<Sample>& samples_;
};

}  // namespace orrery::terrain
