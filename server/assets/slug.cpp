#include "server/assets/slug.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "server/assets/fields.hpp"
#include "server/assets/files.hpp"

namespace orrery::assets {
namespace {

/// What Unicode does not split into a base and an accent, and the marks that phones put for plain ones.
constexpr auto plain_letters = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"æ", "ae"}, {"œ", "oe"}, {"ø", "o"}, {"ł", "l"}, {"đ", "d"}, {"ð", "d"}, {"þ", "th"},
     {"ı", "i"},  {"ħ", "h"},  {"ə", "a"}, {"'", ""},  {"’", ""},  {"‘", ""},  {"ʻ", ""},
     {"ʼ", ""},   {"`", ""},   {"“", " "}, {"”", " "}, {"–", " "}, {"—", " "}, {"‐", " "}});

/// In lower case and without accents. Nothing if it is not UTF-8.
std::optional<std::string> folded(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 128; }))
    return lower_case(std::string(text));
  constexpr int options =
      UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                 &mapped, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, std::free);
  if (size < 0) return std::nullopt;
  return std::string(reinterpret_cast<const char*>(mapped), size);
}

std::string hyphenated(std::string_view rest) {
  std::string slug;
  while (!rest.empty()) {
    std::pair letter(rest.substr(0, 1), rest.substr(0, 1));
    if (rest[0] != ' ' && (rest[0] < 'a' || rest[0] > 'z')) {
      const auto* found =
          std::ranges::find_if(plain_letters, [&](const auto& row) { return rest.starts_with(row.first); });
      if (found != plain_letters.end()) letter = *found;
    }
    rest.remove_prefix(letter.first.size());
    for (const unsigned char byte : letter.second) {
      if (byte >= 128 || std::isalnum(byte) != 0) {
        slug += static_cast<char>(byte);
      } else if (!slug.empty() && slug.back() != '-') {
        slug += '-';
      }
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug;
}

}  // namespace

std::optional<std::vector<std::string>> plain_words(std::string_view text) {
  const auto letters = folded(text);
  if (!letters) return std::nullopt;
  const std::string slug = hyphenated(*letters);
  const auto words = split(slug, '-');
  return std::vector<std::string>(words.begin(), words.end());
}

std::string slug_of(std::string_view text) { return hyphenated(folded(text).value_or("")); }

}  // namespace orrery::assets
