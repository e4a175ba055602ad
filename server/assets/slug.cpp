#include "server/assets/slug.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <memory>

#include <fmt/format.h>
#include <utf8proc.h>

namespace orrery::assets {
namespace {

/// What Unicode does not split into a base and an accent, and the marks that phones put for plain ones.
constexpr auto plain_letters = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"æ", "ae"}, {"œ", "oe"}, {"ø", "o"}, {"ł", "l"}, {"đ", "d"}, {"ð", "d"}, {"þ", "th"},
     {"ı", "i"},  {"ħ", "h"},  {"ə", "a"}, {"'", ""},  {"’", ""},  {"‘", ""},  {"ʻ", ""},
     {"ʼ", ""},   {"`", ""},   {"“", " "}, {"”", " "}, {"–", " "}, {"—", " "}, {"‐", " "}});

}  // namespace

std::optional<std::vector<std::string>> plain_words(std::string_view text) {
  constexpr int options =
      UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                 &mapped, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, std::free);
  if (size < 0) return std::nullopt;

  std::vector<std::string> words(1);
  for (std::string_view rest(reinterpret_cast<const char*>(mapped), size); !rest.empty();) {
    std::pair letter(rest.substr(0, 1), rest.substr(0, 1));
    if (rest[0] < 'a' || rest[0] > 'z') {
      const auto* found =
          std::ranges::find_if(plain_letters, [&](const auto& row) { return rest.starts_with(row.first); });
      if (found != plain_letters.end()) letter = *found;
    }
    rest.remove_prefix(letter.first.size());
    for (const unsigned char byte : letter.second) {
      if (byte >= 128 || std::isalnum(byte) != 0) {
        words.back() += static_cast<char>(byte);
      } else if (!words.back().empty()) {
        words.emplace_back();
      }
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string slug_of(std::string_view text) {
  return fmt::format("{}", fmt::join(plain_words(text).value_or(std::vector<std::string>()), "-"));
}

}  // namespace orrery::assets
