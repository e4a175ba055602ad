#pragma once

#include <string>

#include "server/scene/space/model/sight.hpp"

namespace orrery::scene::space {

/// A sentence, for alt text.
std::string describe(const assets::Library& library, const Sight& sight);

}  // namespace orrery::scene::space
