#pragma once

#include "server/almanac/tonight.hpp"

namespace orrery::almanac {

/// What the kinds of objects put forward for that night, as far as it can be seen, best first.
std::vector<Sight> rank_sights(const Watcher& watcher, const sky::Night& night);

}  // namespace orrery::almanac
