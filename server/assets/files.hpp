#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

/// What the readers of this layer share.
namespace orrery::assets {

/// Throws protocol::Error "bad_data" as "FILE: FIELD: REASON". An empty `field` is left out.
[[noreturn]] void refuse(const std::filesystem::path& file, std::string_view field, std::string_view reason);

/// The same, for the JSON parser's own message.
[[noreturn]] void refuse_json(const std::filesystem::path& file, std::string_view message);

std::string read_file(const std::filesystem::path& file, std::size_t limit_mb);
/// As UTF-8, from that or from what a byte-order mark says. Refuses any other text.
std::string read_text(const std::filesystem::path& file, std::size_t limit_mb);

/// The same, but other text is taken for Windows-1252: for formats that name no encoding.
std::string read_any_text(const std::filesystem::path& file, std::size_t limit_mb);

/// An empty text has no parts.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view trim(std::string_view text);

}  // namespace orrery::assets
