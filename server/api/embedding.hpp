#pragma once

#include "server/api/lessons.hpp"

namespace orrery::api {

/// /api/embed, /oembed and /api/kiosk. `shared_s` is that of SnapshotOptions. The scenes and the clock must
/// outlive the site.
void add_embedding_routes(Site& site, Lessons lessons, const scene::Opener& scenes,
                          const session::HostClock& clock, int shared_s);

}  // namespace orrery::api
