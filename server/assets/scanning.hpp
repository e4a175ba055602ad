#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// For the plain text that observatories print.
namespace orrery::assets {

/// All of the text but the space round it, as a finite number such as "+.5" or "-1.6E-7".
std::optional<double> number_in(std::string_view text);

/// False for an empty text.
bool is_digits(std::string_view text);

/// The parts between runs of `gaps`.
std::vector<std::string_view> words_in(std::string_view text, std::string_view gaps = " \t\r\n");

/// Without their ends, of whichever system. Line n of the file is at n - 1.
std::vector<std::string_view> lines_in(std::string_view text);

/// With plain spaces and minus signs, for the kinds that copying from a web page leaves.
std::string with_plain_spaces(std::string text);

/// With the characters that XML and HTML escape.
std::string unescaped(std::string_view markup);

}  // namespace orrery::assets
