#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Small things done to text, for every layer.
namespace orrery::protocol {

std::string_view trimmed(std::string_view text, std::string_view characters = " \t\r\n");
/// ASCII letters only, as protocols mean it.
std::string lowered(std::string_view text);
/// The parts between separators, each trimmed. An empty text has one part.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The same without the empty parts.
std::vector<std::string_view> parts_of(std::string_view text, char separator);
/// For an error message; a long text is cut short.
std::string in_quotes(std::string_view text);
/// "1,234,567.9"
std::string with_thousands(double value, int decimals = 0);

}  // namespace orrery::protocol
