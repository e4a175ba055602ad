#pragma once

#include <memory>

namespace orrery::city {
class Store;
}

namespace orrery::api {

class Site;

/// The server's own city files, uploads, cards and the navigator's pages.
void add_city_routes(Site& site, const std::shared_ptr<city::Store>& store, bool takes_uploads);

}  // namespace orrery::api
