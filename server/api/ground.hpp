#pragma once

namespace orrery::assets {
struct Library;
}

namespace orrery::api {

class Site;

/// /api/ground. The library must outlive the site.
void add_ground_route(Site& site, const assets::Library& library);

}  // namespace orrery::api
