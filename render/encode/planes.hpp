#pragma once

#include <cstdint>

#include "render/picture/image.hpp"

namespace orrery::encode {

/// RGBA of even width and height to 4:2:0 planes of limited-range BT.709, with no padding. WebKit's WebCodecs
/// takes every stream as BT.709 whatever its tags say, and libyuv converts from RGB only to BT.601.
void to_planes(const picture::Image& image, std::uint8_t* luma, std::uint8_t* blue, std::uint8_t* red);

}  // namespace orrery::encode
