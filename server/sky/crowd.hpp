#pragma once

#include <vector>

#include "server/assets/library.hpp"

namespace orrery::sky {

/// A parent with more children than this has a crowd, which is drawn and followed more sparingly.
inline constexpr int uncrowded_children = 40;

/// The largest `uncrowded_children` of a body's children, in their own order.
std::vector<int> major_children(const assets::Library& library, int body);

}  // namespace orrery::sky
