#include "render/gl/texture_cache.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <utility>
#include <vector>

#include "render/gl/driver_lock.hpp"

namespace orrery::gl {

struct TextureCache::Entry {
  void decode(const picture::TextureSource& from, int widest) {
    try {
      picture::Image image = from.load();
      source_width = image.width;
      levels = mip_levels(std::move(image), widest);
      for (const picture::Image& level : levels) bytes += level.bytes.size();
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    decoded = true;
  }

  void upload(bool repeats_vertically) {
    const DriverLock lock(true);
    storage = std::make_shared<const TextureStorage>(std::exchange(levels, {}), repeats_vertically);
    uploaded = true;
  }

  std::weak_ptr<const picture::TextureSource> source;
  std::chrono::steady_clock::time_point used_at;  ///< Under the cache's lock.
  std::atomic<std::size_t> bytes = 0;

  std::once_flag decoding;
  std::atomic<bool> decoded = false;  ///< The three below are then ready.
  std::vector<picture::Image> levels;
  int source_width = 0;
  std::exception_ptr failure;

  std::once_flag uploading;
  std::atomic<bool> uploaded = false;
  std::shared_ptr<const TextureStorage> storage;
  std::atomic<bool> small_is_due = false;
  std::shared_ptr<const Small> small;  ///< Under the cache's lock.
};

TextureCache::~TextureCache() {
  // A load may keep its entry for longer than there is a context.
  for (const auto& [key, entry] : entries_) entry->storage.reset();
}

TextureCache::Found TextureCache::find(const picture::Texture& source, int widest) {
  const Key key{source.get(), widest};
  std::unique_lock lock(mutex_);
  std::shared_ptr<Entry>& place = entries_[key];
  if (!place || place->source.expired()) {
    place = std::make_shared<Entry>();
    place->source = source;
  }
  const std::shared_ptr<Entry> entry = place;
  entry->used_at = std::chrono::steady_clock::now();
  if (!entry->decoded) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    const auto load = [entry, source, widest = std::min(widest, largest)] {
      std::call_once(entry->decoding, [&] { entry->decode(*source, widest); });
    };
    return {.load = load};
  }
  if (entry->failure) {
    entries_.erase(key);  // The file may be mended.
    std::rethrow_exception(entry->failure);
  }
  lock.unlock();
  if (!entry->uploaded) {
    // Whoever is uploading it needs the lock to finish.
    const DriverLock::Lent lent;
    std::call_once(entry->uploading, [&] { entry->upload(source->repeats_vertically); });
  }
  if (entry->small_is_due.exchange(false)) {
    auto small =
        std::make_shared<const Small>(Small{entry->storage->levels(Small::widest), entry->source_width});
    lock.lock();
    if (!entry->small) entry->bytes += small->levels.front().bytes.size() * 4 / 3;
    entry->small = std::move(small);
  }
  return {.storage = entry->storage, .source_width = entry->source_width};
}

std::shared_ptr<const TextureCache::Small> TextureCache::find_small(const picture::Texture& source) {
  const std::lock_guard lock(mutex_);
  const auto first = entries_.lower_bound({source.get(), 0});
  if (first == entries_.end() || first->first.first != source.get()) return nullptr;
  Entry& entry = *first->second;
  if (entry.source.expired()) return nullptr;
  entry.used_at = std::chrono::steady_clock::now();
  entry.small_is_due = entry.small == nullptr;
  return entry.small;
}

void TextureCache::evict() {
  std::size_t held = bytes();
  std::vector<std::shared_ptr<Entry>> evicted;  // Freed after the lock.
  const std::lock_guard lock(mutex_);
  const auto unused_since = std::chrono::steady_clock::now() - in_use_for_;
  while (true) {
    auto oldest = entries_.end();
    for (auto each = entries_.begin(); each != entries_.end(); ++each) {
      const Entry& entry = *each->second;
      const bool may_go = each->second.use_count() == 1 &&
                          (entry.source.expired() || (held > budget_bytes_ && entry.used_at <= unused_since));
      if (may_go && (oldest == entries_.end() || entry.used_at < oldest->second->used_at)) oldest = each;
    }
    if (oldest == entries_.end()) return;
    held -= std::min<std::size_t>(held, oldest->second->bytes);
    evicted.push_back(std::move(entries_.extract(oldest).mapped()));
  }
}

std::size_t TextureCache::bytes() const {
  const std::lock_guard lock(mutex_);
  std::size_t sum = 0;
  for (const auto& [key, entry] : entries_) sum += entry->bytes;
  return sum;
}

}  // namespace orrery::gl
