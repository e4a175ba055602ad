#include "protocol/language.hpp"

#include <algorithm>

#include "protocol/text.hpp"

namespace orrery::protocol {

std::optional<std::string> language_tag(std::string_view typed) {
  constexpr std::size_t longest = 64;
  std::string tag(trimmed(typed.substr(0, typed.find_first_of(".@"))));
  std::ranges::replace(tag, '_', '-');
  if (trimmed(typed).empty()) return tag;
  if (tag.size() > longest) return std::nullopt;

  const std::string lower = lowered(tag);
  const auto parts = split(lower, '-');
  const auto is_subtag = [](std::string_view part) {
    return !part.empty() && part.size() <= 8 &&
           part.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == std::string_view::npos;
  };
  const bool starts_well = parts[0].size() >= 2 && parts[0].size() <= 3 &&
                           parts[0].find_first_of("0123456789") == std::string_view::npos;
  return starts_well && std::ranges::all_of(parts, is_subtag) ? std::optional(tag) : std::nullopt;
}

}  // namespace orrery::protocol
