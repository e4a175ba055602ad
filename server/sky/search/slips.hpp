#pragma once

#include <string_view>

namespace orrery::sky {

struct Slips {
  int in_whole = 0;  ///< From what was typed to the whole name.
  int in_start = 0;  ///< To the start of the name that fits best.
};

/// Counts letters added, dropped, changed or swapped with a neighbour. A count above `most` is not exact.
Slips count_slips(std::string_view typed, std::string_view name, int most);

}  // namespace orrery::sky
