#include "server/assets/files.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include "protocol/error.hpp"

namespace orrery::assets {

void refuse(const std::filesystem::path& file, std::string_view field, std::string_view reason) {
  throw protocol::Error("bad_data",
                        fmt::format("{}: {}{}{}", file.string(), field, field.empty() ? "" : ": ", reason));
}

void refuse_json(const std::filesystem::path& file, std::string_view message) {
  // Without the library's error id, or its echo of the input, which may not be text.
  message.remove_prefix(message.find("] ") + 2);
  refuse(file, "", "is not valid JSON: " + std::string(message.substr(0, message.find("; last read"))));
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

std::string read_text(const std::filesystem::path& file, std::size_t limit_mb) {
  std::string text = read_file(file, limit_mb);
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark_size = 0;
  const char* encoding =
      ucnv_detectUnicodeSignature(text.data(), static_cast<std::int32_t>(text.size()), &mark_size, &status);
  text.erase(0, mark_size);
  if (encoding != nullptr && std::string_view(encoding) != "UTF-8") {
    const icu::UnicodeString decoded(text.data(), static_cast<std::int32_t>(text.size()), encoding);
    text.clear();
    decoded.toUTF8String(text);
  }
  if (text.starts_with("PK\3\4"))
    refuse(file, "", "is a workbook or an archive, not text: save it as CSV UTF-8");
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto size = static_cast<std::int32_t>(text.size());
  for (std::int32_t at = 0; at < size;) {
    const std::int32_t start = at;
    UChar32 code = 0;
    U8_NEXT(bytes, at, size, code);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro
    if (code > 0) continue;
    refuse(file, fmt::format("line {}", 1 + std::count(bytes, bytes + start, '\n')),
           fmt::format("is not UTF-8 text, but perhaps {}: save it as UTF-8",
                       code == 0 ? "UTF-16" : "Windows-1252"));
  }
  return text;
}

std::string read_any_text(const std::filesystem::path& file, std::size_t limit_mb) {
  try {
    return read_text(file, limit_mb);
  } catch (const protocol::Error&) {
    const std::string bytes = read_file(file, limit_mb);
    if (bytes.find('\0') != std::string::npos) throw;
    std::string text;
    return icu::UnicodeString(bytes.data(), static_cast<std::int32_t>(bytes.size()), "windows-1252")
        .toUTF8String(text);
  }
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
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  constexpr std::string_view no_break_space = "\u00a0";
  while (!text.empty() && (blank(text.front()) || text.starts_with(no_break_space)))
    text.remove_prefix(blank(text.front()) ? 1 : no_break_space.size());
  while (!text.empty() && (blank(text.back()) || text.ends_with(no_break_space)))
    text.remove_suffix(blank(text.back()) ? 1 : no_break_space.size());
  return text;
}

}  // namespace orrery::assets
