#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "render/gl/texture.hpp"

namespace orrery::gl {

/// Decodes a map, on any thread, and never throws. While it exists, that map is not evicted.
using MapLoad = std::function<void()>;

/// The maps that all contexts of a device share. They are decoded away from the render threads, and those
/// that have gone unused are evicted when all together exceed the budget. Only a thread with a current
/// context may use or destroy it.
class TextureCache {
 public:
  struct Found {
    std::shared_ptr<const TextureStorage> storage;  ///< Null until `load` has run.
    int source_width = 0;
    MapLoad load;
  };

  /// A map's smaller levels, the largest first, for contexts that share no textures.
  struct Small {
    static constexpr int widest = 2048;

    std::vector<picture::Image> levels;
    int source_width = 0;
  };

  /// What was drawn within `in_use_for` stays, even over the budget: it would only be loaded again.
  TextureCache(std::size_t budget_bytes, std::chrono::milliseconds in_use_for)
      : budget_bytes_(budget_bytes), in_use_for_(in_use_for) {}
  TextureCache(const TextureCache&) = delete;
  ~TextureCache();

  /// The map, halved until it is at most `widest` texels wide. Throws what its source threw.
  Found find(const picture::Texture& source, int widest);
  /// Null until a context that shares the textures has found the map since this was first asked. Any thread
  /// may call it.
  std::shared_ptr<const Small> find_small(const picture::Texture& source);
  void evict();
  std::size_t bytes() const;

 private:
  struct Entry;
  using Key = std::pair<const picture::TextureSource*, int>;

  std::size_t budget_bytes_;
  std::chrono::milliseconds in_use_for_;
  mutable std::mutex mutex_;
  std::map<Key, std::shared_ptr<Entry>> entries_;
};

}  // namespace orrery::gl
