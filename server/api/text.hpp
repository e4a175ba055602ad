#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::api {

std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);
/// The parts between separators, trimmed, without the empty ones.
std::vector<std::string_view> parts_of(std::string_view text, char separator);
std::optional<int> whole_number(std::string_view text);
/// For an error message; a long text is cut short.
std::string in_quotes(std::string_view text);
std::string html_escaped(std::string_view text);

/// SHA-256, in hexadecimal.
std::string digest(std::string_view content);
/// Its time tells nothing about how much of a guess was right.
bool same_secret(std::string_view guess, std::string_view secret);

}  // namespace orrery::api
