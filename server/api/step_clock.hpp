#pragma once

#include "server/api/exchange.hpp"

namespace orrery::api {

/// GET /api/step-clock: tells and changes what a link's clock does, for the lesson editor. The rest of the
/// link keeps its meaning, and is not opened.
Response step_clock(const Request& request);

}  // namespace orrery::api
