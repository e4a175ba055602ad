#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::scene::space {

/// The words of a name, in lower case and without accents or apostrophes. Nothing if it is not UTF-8.
std::optional<std::vector<std::string>> plain_words(std::string_view text);
/// Those words with hyphens between them, as the data tools make slugs.
std::string slug_of(std::string_view text);

struct Slips {
  int in_whole = 0;  ///< From what was typed to the whole name.
  int in_start = 0;  ///< To the start of the name that fits best.
};

/// Counts letters added, dropped, changed or swapped with a neighbour. A count above `most` is not exact.
Slips count_slips(std::string_view typed, std::string_view name, int most);

}  // namespace orrery::scene::space
