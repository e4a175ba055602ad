#include "server/assets/files.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "protocol/error.hpp"

namespace orrery::assets {

void refuse(const std::filesystem::path& file, std::string_view field, std::string_view reason) {
  throw protocol::Error("bad_data",
                        fmt::format("{}: {}{}{}", file.string(), field, field.empty() ? "" : ": ", reason));
}

std::string read_file(const std::filesystem::path& file, std::size_t limit_mb) {
  std::error_code error;
  const auto size = std::filesystem::file_size(file, error);
  if (error) refuse(file, "", "cannot be read: " + error.message());
  if (size > limit_mb << 20U) refuse(file, "", fmt::format("is larger than {} MB", limit_mb));
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
    refuse(file, "", "cannot be read");
  }
  return bytes;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  if (text.empty()) return parts;
  parts.reserve(std::ranges::count(text, separator) + 1);
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::string_view trim(std::string_view text) {
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace orrery::assets
