#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "server/sky/object.hpp"

namespace orrery::sky {

inline constexpr std::size_t longest_query_bytes = 200;
inline constexpr std::size_t default_results = 10;
inline constexpr std::size_t most_results = 100;

/// Searches every name in a library, which must outlive it. Safe on any thread.
class SearchIndex {
 public:
  explicit SearchIndex(const assets::Library& library) : library_(library) {}

  /// Best first, and none for an empty query. `within` is empty, or the id of a body (it, its moons and their
  /// places) or of a constellation (it and its stars). Throws protocol::Error: "bad_query" for a query that
  /// is too long or not UTF-8, and "unknown_target" for `within`. Names in `language` count as English ones
  /// do; those in others only when typed in full.
  std::vector<Target> find(std::string_view query, std::string_view within = {},
                           std::size_t limit = default_results, std::string_view language = {}) const;

 private:
  const assets::Library& library_;
};

}  // namespace orrery::sky
