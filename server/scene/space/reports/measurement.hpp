#pragma once

#include <optional>
#include <string>

#include "server/scene/space/model/view_state.hpp"

/// What the ruler reads. The view must have one.
namespace orrery::scene::space {

struct Measurement {
  /// At the camera, above any air. None if the camera is at one of the two, or both are places.
  std::optional<double> angle_rad;
  /// Between their centres, at true scale. None if either has no known distance.
  std::optional<double> distance_m;
  bool along_ground = false;  ///< They are places on one body.

  /// "47.2° · 314 million km"
  std::string in_brief() const;
};

Measurement measure(const assets::Library& library, const ViewState& view);
std::string ruler_sentence(const assets::Library& library, const ViewState& view);

}  // namespace orrery::scene::space
