#pragma once

#include <string>

#include "server/astro/units.hpp"
#include "server/scene/common/clock.hpp"
#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

inline constexpr double default_fov_rad = 45 * astro::degree;
inline constexpr double narrowest_fov_deg = 0.0001;
inline constexpr double naked_eye_mag = 6.5;

/// All that a link holds.
struct LinkState {
  ViewState view;  ///< At the clock's time.
  Clock clock;
  bool tracking = false;      ///< The camera keeps facing the target.
  bool following = false;     ///< It goes round with its anchor's orbit, so that the parent stays in place.
  bool at_real_time = false;  ///< The link said "now" or "tonight".
  std::string notice;
};

}  // namespace orrery::scene::space
