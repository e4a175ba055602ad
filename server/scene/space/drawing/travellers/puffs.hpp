#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// A cloud made of Gaussian puffs, which looks right from any side. They are summed on a coarse grid, since
/// drawing each would fill the picture many times over.
class Puffs {
 public:
  Puffs(const Canvas& canvas, const Exposure& exposure) : canvas_(canvas), exposure_(exposure) {}

  /// `at_m` is from the camera, before the lens. `light` is 1 for what has magnitude 0 from 1 au away.
  void add(const glm::dvec3& at_m, double sigma_m, const glm::vec3& light);

  /// None if it would not show.
  std::optional<picture::Mist> summed() const;

 private:
  struct Spot {
    glm::vec2 at;
    float sigma;
    glm::vec3 light;  ///< Over all its pixels.
  };

  /// Adds one to the grid.
  static void spread(const Spot& spot, picture::Mist& mist, std::vector<float>& weights);

  const Canvas& canvas_;
  const Exposure& exposure_;
  std::vector<Spot> spots_;
  /// Turns light into that of pixels, so that a cloud of 22 magnitudes a square arcsecond is as the Milky
  /// Way.
  double gain_ = std::pow(10, 0.4 * (18.7 + exposure_.star_limit_mag - 7.6 - 0.75 * exposure_.zoom_mag)) *
                 std::pow(canvas_.camera().focal / 206265, 2);
};

}  // namespace orrery::scene::space
