#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory_resource>
#include <string_view>
#include <unordered_set>

#include <boost/unordered/unordered_flat_map.hpp>

namespace orrery::city {

/// An index that points at nothing.
inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

/// Flat, because a large file's lookups miss the cache, and a table of nodes would miss it twice as often.
using TextIndex = boost::unordered_flat_map<std::string_view, std::uint32_t, std::hash<std::string_view>>;

/// Holds a document's strings, which its parts refer to by view.
class Texts {
 public:
  std::string_view keep(std::string_view text) {
    if (text.empty()) return {};
    bytes_ += text.size();
    auto* copy = static_cast<char*>(arena_.allocate(text.size(), 1));
    return {copy, text.copy(copy, text.size())};
  }

  /// One copy, however often it is asked for.
  std::string_view share(std::string_view text) {
    const auto found = shared_.find(text);
    return found != shared_.end() ? *found : *shared_.insert(keep(text)).first;
  }

  std::size_t bytes() const { return bytes_ + shared_.size() * index_entry_bytes; }

  static constexpr std::size_t index_entry_bytes = 56;  ///< The most that a hash table spends on one.

 private:
  std::pmr::monotonic_buffer_resource arena_;
  std::unordered_set<std::string_view> shared_;
  std::size_t bytes_ = 0;
};

template <typename... Vectors>
std::size_t bytes_of(const Vectors&... vectors) {
  return ((vectors.size() * sizeof(typename Vectors::value_type)) + ...);
}

}  // namespace orrery::city
