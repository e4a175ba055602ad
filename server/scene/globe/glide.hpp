#pragma once

#include <array>

#include "server/scene/globe/state.hpp"

namespace orrery::scene::globe {

/// How far the picture trails the state. A key changes the state at once, so that presses add up exactly,
/// and the picture catches up like a critically damped spring.
class Glide {
 public:
  /// The state has jumped, and the picture is to stay where it was for now.
  void jumped(const Pose& from, const Pose& to);
  void advance(double elapsed_s);

  bool moving() const;
  Pose shown(const Pose& state) const;

 private:
  using Parts = std::array<double, 6>;
  static Parts parts_of(const Pose& pose);

  Parts behind_{};
  Parts speed_{};
};

}  // namespace orrery::scene::globe
