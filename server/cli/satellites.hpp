#pragma once

#include <thread>

#include "server/cli/content.hpp"

namespace orrery::cli {

/// Refreshes the content's satellites for as long as the thread is kept. It waits a moment for the first
/// refresh, so that a quick address is read by the time that the server is ready.
std::jthread keep_satellites_fresh(const Content& content);

}  // namespace orrery::cli
