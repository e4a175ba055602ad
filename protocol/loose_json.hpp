#pragma once

#include <string>
#include <string_view>

namespace orrery::protocol {

/// JSON as people write it by hand, with its comments and trailing commas turned into spaces, so that a
/// parser's lines and columns stay true. Anything else that is wrong is left for the parser to name.
std::string strict_json(std::string_view text);

}  // namespace orrery::protocol
