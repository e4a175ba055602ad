#pragma once

namespace orrery::assets {
struct Library;
}
namespace orrery::session {
class HostClock;
}

namespace orrery::api {

class Site;

/// Observing, tonight and events. The library and the clock must outlive the site.
void add_almanac_routes(Site& site, const assets::Library& library, const session::HostClock& clock);

}  // namespace orrery::api
