#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory_resource>
#include <string_view>
#include <unordered_set>

namespace orrery::city {

/// An index that points at nothing.
inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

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

  static constexpr std::size_t index_entry_bytes = 56;  ///< A hash table's node and bucket.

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
