#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "server/terrain/patch.hpp"
#include "server/terrain/selection.hpp"

namespace orrery::terrain {

/// By PatchId::packed.
using Plots = std::unordered_map<std::uint64_t, std::shared_ptr<const Plot>>;

/// As picture::ShownPatch::sunlit. The ground beyond the plot is read from `others` where they have it.
std::vector<std::uint8_t> sunlight_on(const Plot& plot, const Land& land, const Plots& others,
                                      const Outlook& outlook);

}  // namespace orrery::terrain
