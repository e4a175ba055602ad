#pragma once

#include <string>
#include <string_view>

namespace orrery::protocol {

/// JSON as people write it by hand. Comments and trailing commas become spaces, so a parser's lines stay
/// true, and .5 and 5. get their zeros. Anything else that is wrong is left for the parser to name.
std::string strict_json(std::string_view text);

}  // namespace orrery::protocol
