#pragma once

#include <cstddef>
#include <list>
#include <string>
#include <unordered_map>

#include "server/api/exchange.hpp"

namespace orrery::api {

/// Keeps the most recently used answers, up to so many bytes.
class SnapshotCache {
 public:
  explicit SnapshotCache(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  /// Null when it is not kept.
  Bytes find(const std::string& key);
  void keep(const std::string& key, Bytes bytes);
  std::size_t bytes() const { return bytes_; }

 private:
  using Entries = std::list<std::pair<std::string, Bytes>>;

  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  Entries newest_first_;
  std::unordered_map<std::string, Entries::iterator> by_key_;
};

}  // namespace orrery::api
