#include "server/terrain/store.hpp"

#include <atomic>

namespace orrery::terrain {
namespace {

constexpr std::size_t usual_eighth_bytes = std::size_t{20} << 20U;
constexpr std::size_t patch_eighths = 6;

}  // namespace

std::uint64_t Store::new_owners(int count) {
  static std::atomic<std::uint64_t> next = 1;
  return next.fetch_add(count);
}

std::shared_ptr<Store::Entry> Store::touch(const Key& key) {
  const auto place = places_.find(key);
  if (place == places_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, place->second);
  entries_.front()->used_at = Clock::now();
  return entries_.front();
}

void Store::drop(Entries::iterator entry, Entries& dropped) {
  bytes_ -= (*entry)->item->bytes;
  places_.erase((*entry)->key);
  dropped.splice(dropped.end(), entries_, entry);
}

Store::Item Store::find(const Key& key) {
  const std::lock_guard lock(mutex_);
  const auto entry = touch(key);
  return entry ? entry->item : nullptr;
}

Store::Item Store::get(const Key& key, const std::function<Item()>& make) {
  Entries dropped;  // Freed after the lock.
  std::unique_lock lock(mutex_);
  std::shared_ptr<Entry> entry = touch(key);
  if (entry && entry->item) {
    if (entry->used_at < entry->item->good_until) return entry->item;
    drop(entries_.begin(), dropped);
    entry = nullptr;
  }
  if (!entry) {
    entry = entries_.emplace_front(std::make_shared<Entry>());
    entry->key = key;
    entry->used_at = Clock::now();
    places_[key] = entries_.begin();
  }
  lock.unlock();
  std::call_once(entry->making, [&] {
    Item made = make();
    const std::lock_guard again(mutex_);
    bytes_ += made->bytes;
    entry->item = std::move(made);
    for (auto next = entries_.end(); bytes_ > budget_bytes_ && next != entries_.begin();) {
      const auto oldest = std::prev(next);
      if (!(*oldest)->item) {
        next = oldest;
        continue;
      }
      if (entry->used_at - (*oldest)->used_at < std::chrono::seconds(1))
        crowded_until_ = entry->used_at + std::chrono::seconds(10);
      drop(oldest, dropped);
    }
  });
  return entry->item;
}

void Store::set_budget(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  budget_bytes_ = bytes;
}

std::size_t Store::bytes() const {
  const std::lock_guard lock(mutex_);
  return bytes_;
}

bool Store::is_crowded() const {
  const std::lock_guard lock(mutex_);
  return Clock::now() < crowded_until_;
}

Store& tile_store() {
  static Store store(usual_eighth_bytes);
  return store;
}

Store& block_store() {
  static Store store(usual_eighth_bytes);
  return store;
}

Store& patch_store() {
  static Store store(usual_eighth_bytes * patch_eighths);
  return store;
}

void set_memory_budget(std::size_t bytes) {
  tile_store().set_budget(bytes / 8);
  block_store().set_budget(bytes / 8);
  patch_store().set_budget(bytes / 8 * patch_eighths);
}

}  // namespace orrery::terrain
