#include "server/city/escaped_ids.hpp"

#include <algorithm>

#include <boost/url/pct_string_view.hpp>

namespace orrery::city {

std::string without_escapes(std::string_view id) {
  constexpr int most_layers = 5;
  std::string text(id);
  for (int layer = 0; layer < most_layers && text.find('%') != std::string::npos; ++layer) {
    const auto escaped = boost::urls::make_pct_string_view(text);
    if (!escaped) break;
    text = escaped->decode();
  }
  return text;
}

EscapedIds::EscapedIds(const TextIndex& ids) {
  for (const auto& [id, index] : ids) {
    if (id.find('%') != std::string_view::npos)
      by_hash_.emplace_back(std::hash<std::string>{}(without_escapes(id)), id);
  }
  std::ranges::sort(by_hash_);
}

std::vector<std::string_view> EscapedIds::like(std::string_view text) const {
  constexpr std::size_t most = 16;
  const std::string plain = without_escapes(text);
  std::vector<std::string_view> ids;
  for (const auto& [hash, id] : std::ranges::equal_range(by_hash_, std::hash<std::string>{}(plain), {},
                                                         [](const auto& entry) { return entry.first; })) {
    if (without_escapes(id) == plain) ids.push_back(id);
    if (ids.size() == most) break;
  }
  return ids;
}

}  // namespace orrery::city
