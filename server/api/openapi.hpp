#pragma once

namespace orrery::api {

class Site;

/// Serves openapi.json, which must describe every route.
void add_openapi_route(Site& site);

}  // namespace orrery::api
