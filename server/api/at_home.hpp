#pragma once

#include "server/assets/library.hpp"
#include "server/scene/common/scene.hpp"
#include "server/session/host.hpp"

namespace orrery::api {

class Site;

/// GET /api/at-home: a view from the ground, as another place has it. What it is given must outlive the site.
void add_at_home_route(Site& site, const assets::Library& library, const scene::Opener& scenes,
                       const session::HostClock& clock);

}  // namespace orrery::api
