#pragma once

#include "server/scene/space/model/link_state.hpp"

namespace orrery::scene::space {

/// How sensitive a picture is to time and to the camera's place.
struct Pace {
  double half_pixel_s = 0;  ///< Simulated seconds until something has moved by half a pixel.
  double nearest_m = 0;     ///< To the nearest body but the anchor.
  double spin_rad_s = 0;    ///< Of the anchor.
};

/// Leaves out light time, so it costs far less than a picture.
Pace pace_of(const assets::Library& library, const LinkState& state, const picture::Viewport& viewport);

}  // namespace orrery::scene::space
