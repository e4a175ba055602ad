#pragma once

#include "server/scene/common/scene.hpp"
#include "server/session/host.hpp"

namespace orrery::api {

class Site;

/// /share?view=LINK. A chat program never sends what follows '#', so this form of a link gives it a picture
/// and a sentence, and sends a browser on to the view.
void add_preview_route(Site& site, const scene::Opener& scenes, const session::HostClock& clock);

}  // namespace orrery::api
