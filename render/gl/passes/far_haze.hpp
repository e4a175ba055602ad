#pragma once

#include "render/picture/globe.hpp"
#include "render/picture/image.hpp"

namespace orrery::gl {

/// A ground's haze in the form that is cheapest for a pixel: across by the cosine of the azimuth from the
/// Sun, and down by that of the angle from the vertical to the eye. Colours are half the root of the light,
/// and alpha is as in the table. It is too coarse at the limb for a horizon.
picture::Image far_haze(const picture::HazeTable& table);

}  // namespace orrery::gl
