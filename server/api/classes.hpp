#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/session/host.hpp"
#include "server/session/signer.hpp"

namespace orrery::api {

class Site;

/// The front page at each address where other machines can reach the server, best first. It is asked each
/// time, since a laptop moves between networks.
using NetworkPages = std::function<std::vector<std::string>()>;

/// POST /api/rooms and GET /api/invite.
void add_class_routes(Site& site, const session::Signer& signer, const session::HostClock& clock,
                      const NetworkPages& network_pages);

}  // namespace orrery::api
