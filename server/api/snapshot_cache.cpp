#include "server/api/snapshot_cache.hpp"

namespace orrery::api {
namespace {

/// With its keys and nodes, so that a flood of 1x1 pictures is bounded too.
std::size_t cached_size(const Bytes& bytes) { return bytes->size() + 400; }

}  // namespace

Bytes SnapshotCache::find(const std::string& key) {
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) return nullptr;
  newest_first_.splice(newest_first_.begin(), newest_first_, found->second);
  return found->second->second;
}

void SnapshotCache::keep(const std::string& key, Bytes bytes) {
  // One poster must not push out everything else.
  if (cached_size(bytes) > most_bytes_ / 4 || by_key_.contains(key)) return;
  bytes_ += cached_size(bytes);
  newest_first_.emplace_front(key, std::move(bytes));
  by_key_[key] = newest_first_.begin();
  while (bytes_ > most_bytes_) {
    bytes_ -= cached_size(newest_first_.back().second);
    by_key_.erase(newest_first_.back().first);
    newest_first_.pop_back();
  }
}

}  // namespace orrery::api
