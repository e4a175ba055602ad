#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace orrery::terrain {

using Clock = std::chrono::steady_clock;

struct Stored {
  std::size_t bytes = 0;
  /// What was made while a service was down is made again after this.
  Clock::time_point good_until = Clock::time_point::max();
};

/// Keeps what was used last, within a budget. Safe on any thread.
class Store {
 public:
  struct Key {
    std::uint64_t owner = 0;
    std::uint64_t index = 0;
    bool operator==(const Key&) const = default;
  };
  using Item = std::shared_ptr<const Stored>;

  explicit Store(std::size_t budget_bytes) : budget_bytes_(budget_bytes) {}

  /// The first of `count` numbers that no other owner has.
  static std::uint64_t new_owners(int count = 1);

  /// Null until it is made. It may be out of date.
  Item find(const Key& key);
  /// Makes it unless it is there and up to date. If another thread is making it, this waits for that.
  Item get(const Key& key, const std::function<Item()>& make);

  void set_budget(std::size_t bytes);
  std::size_t bytes() const;
  /// Whether it has lately had to drop things that were in use.
  bool is_crowded() const;

 private:
  struct Entry {
    Key key;
    std::once_flag making;
    Item item;
    Clock::time_point used_at;
  };
  struct Hash {
    std::size_t operator()(const Key& key) const { return key.index * 0x9E3779B97F4A7C15U + key.owner; }
  };
  using Entries = std::list<std::shared_ptr<Entry>>;

  std::shared_ptr<Entry> touch(const Key& key);
  void drop(Entries::iterator entry, Entries& dropped);

  mutable std::mutex mutex_;
  std::size_t budget_bytes_;
  std::size_t bytes_ = 0;
  Clock::time_point crowded_until_;
  Entries entries_;  ///< The latest first.
  std::unordered_map<Key, Entries::iterator, Hash> places_;
};

/// The process has one of each: decoded tiles, the blocks of them that are in use, and the patches made from
/// those.
Store& tile_store();
Store& block_store();
Store& patch_store();

/// For all three together.
void set_memory_budget(std::size_t bytes);

}  // namespace orrery::terrain
