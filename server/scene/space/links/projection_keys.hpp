#pragma once

#include "protocol/link.hpp"
#include "server/scene/space/model/view_state.hpp"

/// `proj`, `fov`, `tilt` and `style`.
namespace orrery::scene::space {

/// Before the camera is placed. It leaves a field in which the subject can be framed.
void read_lens(const protocol::Link& link, ViewState& view);

/// Once it is placed: a wide field, and the whole sky for a link that says no more than where to stand.
void widen_lens(const assets::Library& library, const protocol::Link& link, const Context& context,
                ViewState& view);

/// All but `fov`.
void write_lens(const ViewState& view, protocol::Link& link);

}  // namespace orrery::scene::space
