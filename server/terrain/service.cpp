#include "server/terrain/service.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <mutex>
#include <vector>

#include <fmt/format.h>
#include <unistd.h>

#include "server/feed/download.hpp"
#include "server/logging/log.hpp"

namespace orrery::terrain {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_download_bytes = 8'000'000;
constexpr long download_limit_s = 4;

/// A file's time is when it was last used. Trouble with the disk only means that a tile is fetched again.
class DiskCache {
 public:
  void set(const std::optional<fs::path>& folder, std::uintmax_t most_bytes) {
    const std::lock_guard lock(mutex_);
    folder_ = most_bytes > 0 ? folder : std::nullopt;
    most_bytes_ = most_bytes;
    bytes_.reset();
  }

  std::string read(const std::string& url) {
    const std::lock_guard lock(mutex_);
    if (!folder_) return {};
    std::ifstream file(file_of(url), std::ios::binary);
    std::error_code ignored;
    fs::last_write_time(file_of(url), fs::file_time_type::clock::now(), ignored);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  void write(const std::string& url, const std::string& bytes) {
    const std::lock_guard lock(mutex_);
    if (!folder_ || bytes.size() > most_bytes_ / 4) return;
    std::error_code ignored;
    fs::create_directories(*folder_, ignored);
    if (!bytes_ || *bytes_ + bytes.size() > most_bytes_) bytes_ = trimmed_to(most_bytes_ / 4 * 3);
    // Other servers may share the folder, and must never read half a tile.
    const fs::path draft = *folder_ / fmt::format("{}.draft", getpid());
    if (!(std::ofstream(draft, std::ios::binary) << bytes << std::flush)) return;
    fs::rename(draft, file_of(url), ignored);
    *bytes_ += bytes.size();
  }

  void remove(const std::string& url) {
    const std::lock_guard lock(mutex_);
    std::error_code ignored;
    if (folder_) fs::remove(file_of(url), ignored);
  }

 private:
  fs::path file_of(const std::string& url) const {
    return folder_.value_or("") / fmt::format("{:016x}.tile", std::hash<std::string>()(url));
  }

  std::uintmax_t trimmed_to(std::uintmax_t wanted_bytes) const {
    std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> files;
    std::uintmax_t total = 0;
    std::error_code error;
    for (const fs::directory_entry& file : fs::directory_iterator(folder_.value_or(""), error)) {
      const std::uintmax_t size = file.file_size(error);
      if (error || file.path().extension() != ".tile") continue;
      files.emplace_back(file.last_write_time(error), size, file.path());
      total += size;
    }
    std::ranges::sort(files);
    for (const auto& [used_at, size, path] : files) {
      if (total <= wanted_bytes) break;
      fs::remove(path, error);
      total -= size;
    }
    return total;
  }

  std::mutex mutex_;
  std::optional<fs::path> folder_;
  std::uintmax_t most_bytes_ = 0;
  std::optional<std::uintmax_t> bytes_;  ///< Counted at the first write.
};

DiskCache& disk_cache() {
  static DiskCache cache;
  return cache;
}

int& hastes_on_thread() {
  thread_local int count = 0;
  return count;
}

}  // namespace

void set_disk_cache(const std::optional<fs::path>& folder, std::uintmax_t most_bytes) {
  disk_cache().set(folder, most_bytes);
}

Haste::Haste() { ++hastes_on_thread(); }
Haste::~Haste() { --hastes_on_thread(); }
bool Haste::holds() { return hastes_on_thread() > 0; }

TileService::Answer TileService::fetch(const std::string& url, const std::string& name) {
  if (std::string kept = disk_cache().read(url); !kept.empty()) return {std::move(kept)};
  if (Clock::now() < resting_until_.load()) return {.trouble = "the service is down", .is_down = true};
  feed::Download got = feed::download(url, largest_download_bytes, {}, download_limit_s);
  const std::string trouble =
      got.trouble.empty() ? fmt::format("the answer was {}", got.status) : got.trouble;
  if (got.status == 0 || got.status == 429 || got.status >= 500) {
    resting_until_ = Clock::now() + rest;
    if (!down_.exchange(true))
      logging::log(logging::Level::warning, "tile service down", {{"tile", name}, {"reason", trouble}});
    return {.trouble = trouble, .is_down = true};
  }
  if (down_.exchange(false)) logging::log(logging::Level::info, "tile service back", {{"tile", name}});
  if (got.status != 200 || got.body.empty()) return {.trouble = trouble};
  disk_cache().write(url, got.body);
  return {std::move(got.body)};
}

void TileService::forget(const std::string& url) { disk_cache().remove(url); }

}  // namespace orrery::terrain
