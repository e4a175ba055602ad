#pragma once

#include "server/api/invitation.hpp"
#include "server/session/host.hpp"
#include "server/session/signer.hpp"

namespace orrery::api {

class Site;

/// POST /api/rooms and GET /api/invite.
void add_class_routes(Site& site, const session::Signer& signer, const session::HostClock& clock,
                      const NetworkPages& network_pages);

}  // namespace orrery::api
