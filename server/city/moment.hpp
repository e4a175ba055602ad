#pragma once

#include <cstdint>

#include "server/city/model.hpp"

namespace orrery::city {

/// One tick of a replay, and how it is coloured.
struct Moment {
  std::uint32_t tick = 0;
  bool by_owner = false;  ///< Otherwise by heat and age.
  /// Heat cools by 0.6 in so many ticks. Over 1, it lets changes be seen when many ticks pass in a frame.
  float cooling_ticks = 1;

  bool operator==(const Moment&) const = default;
};

/// A replay city as it stood then. A district shows only while something stands within it.
Model model_at(const Model& whole, const Moment& moment);

/// Of a place in City::owners, or of `none`.
glm::vec3 owner_colour(std::uint32_t owner);

}  // namespace orrery::city
