#include "server/scene/space/catalogue/spelling.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <numeric>

#include <fmt/format.h>
#include <utf8proc.h>

namespace orrery::scene::space {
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

/// The optimal string alignment distance, a row for each letter of the name.
Slips count_slips(std::string_view typed, std::string_view name, int most) {
  constexpr std::size_t longest = 47;
  Slips slips{most + 1, most + 1};
  if (typed.size() > longest) return slips;
  std::array<std::array<int, longest + 1>, 3> rows;
  std::iota(rows[0].begin(), rows[0].end(), 0);
  for (std::size_t i = 1; i <= name.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i - 1) % 3];
    int least = row[0] = static_cast<int>(i);
    for (std::size_t j = 1; j <= typed.size(); ++j) {
      row[j] = std::min(std::min(above[j], row[j - 1]) + 1, above[j - 1] + (name[i - 1] != typed[j - 1]));
      if (i > 1 && j > 1 && name[i - 1] == typed[j - 2] && name[i - 2] == typed[j - 1]) {
        row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
      }
      least = std::min(least, row[j]);
    }
    if (least > most) break;
    slips.in_start = std::min(slips.in_start, row[typed.size()]);
    if (i == name.size()) slips.in_whole = row[typed.size()];
  }
  return slips;
}

}  // namespace orrery::scene::space
