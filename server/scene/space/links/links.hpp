#pragma once

#include <string>

#include "server/scene/space/model/link_state.hpp"

/// What links mean in the space scene; docs/links.md has the rules.
namespace orrery::scene::space {

/// Throws protocol::Error: "bad_link" or "unknown_target".
LinkState read_space_link(const assets::Library& library, const protocol::Link& link, const Context& context);
/// With enough digits to come back within half a pixel in a picture 4,096 high.
std::string write_space_link(const assets::Library& library, const LinkState& state, LinkTime time,
                             const Context& context);

}  // namespace orrery::scene::space
