#pragma once

#include "protocol/link.hpp"
#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

/// Celestiary has changed what its links mean twice, with no version mark. `view` is the current reading of
/// `link`; if that misses the body and an older reading hits it, the camera becomes the older one's.
void prefer_older_reading(const assets::Library& library, const protocol::Link& link, ViewState& view);

}  // namespace orrery::scene::space
