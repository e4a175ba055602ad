#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "render/picture/font.hpp"

namespace orrery::clip {

/// Breaks UTF-8 text where Unicode allows, and within a word that is wider than a whole line.
std::vector<std::string> wrapped(std::string_view text, const picture::Font& font, float size, float width);

}  // namespace orrery::clip
