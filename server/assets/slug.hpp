#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::assets {

/// The words of a name, in lower case and without accents or apostrophes. Nothing if it is not UTF-8.
std::optional<std::vector<std::string>> plain_words(std::string_view text);
/// Those words with hyphens between them, as the data tools make slugs.
std::string slug_of(std::string_view text);

}  // namespace orrery::assets
