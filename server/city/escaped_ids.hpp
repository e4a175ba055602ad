#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/city/texts.hpp"

namespace orrery::city {

/// With its percent escapes undone, again and again until none is left.
std::string without_escapes(std::string_view id);

/// The ids that hold percent escapes of their own, as codegraph's for TypeScript and Python do. A link, a
/// query and a browser each undo one layer of escapes, so such an id seldom arrives as it was written.
class EscapedIds {
 public:
  EscapedIds() = default;
  /// The ids' text must outlast it.
  explicit EscapedIds(const TextIndex& ids);

  /// Those that differ from the text in their escapes alone, in order.
  std::vector<std::string_view> like(std::string_view text) const;
  std::size_t bytes() const { return bytes_of(by_hash_); }

 private:
  std::vector<std::pair<std::size_t, std::string_view>> by_hash_;  ///< Sorted.
};

}  // namespace orrery::city
