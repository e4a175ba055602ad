#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "server/terrain/store.hpp"

/// Tiles from the web.
namespace orrery::terrain {

/// Where downloaded tiles are kept, the least used going first. With no folder, or no bytes, none are.
void set_disk_cache(const std::optional<std::filesystem::path>& folder, std::uintmax_t most_bytes);

/// While one exists, its thread waits for no service: it makes do with the tiles that are in memory.
class Haste {
 public:
  Haste();
  Haste(const Haste&) = delete;
  ~Haste();
  static bool holds();
};

class TileService {
 public:
  /// After a failure the service is left alone for this long.
  static constexpr std::chrono::seconds rest{15};

  struct Answer {
    std::string bytes;
    std::string trouble;   ///< Empty if there are bytes.
    bool is_down = false;  ///< It may have the tile later.
  };

  /// From the disk, or else the web, within a few seconds. `name` is for the log, which must hold no key.
  Answer fetch(const std::string& url, const std::string& name);
  /// For bytes that turned out not to be a tile.
  static void forget(const std::string& url);

 private:
  std::atomic<Clock::time_point> resting_until_{};
  std::atomic<bool> down_ = false;
};

}  // namespace orrery::terrain
