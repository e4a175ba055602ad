#pragma once

#include <string>

#include "render/picture/image.hpp"

namespace orrery::assets {

/// The bytes of a JPEG or PNG as RGBA. Throws protocol::Error, with `name`, unless it is `side_px` square.
picture::Image decode_tile(const std::string& bytes, const std::string& name, int side_px);

}  // namespace orrery::assets
