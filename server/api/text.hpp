#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/text.hpp"

namespace orrery::api {

using protocol::in_quotes;
using protocol::lowered;
using protocol::parts_of;
using protocol::trimmed;

std::optional<int> whole_number(std::string_view text);
std::string html_escaped(std::string_view text);

/// SHA-256, in hexadecimal.
std::string digest(std::string_view content);
/// Its time tells nothing about how much of a guess was right.
bool same_secret(std::string_view guess, std::string_view secret);

}  // namespace orrery::api
