#include "server/feed/satellite_feed.hpp"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <functional>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "server/assets/files.hpp"
#include "server/feed/download.hpp"
#include "server/logging/log.hpp"

namespace orrery::feed {
namespace {

namespace fs = std::filesystem;
using logging::Level;

std::string host_and_path(std::string url) {
  url.resize(std::min(url.find('?'), url.size()));
  url.erase(0, url.find("://") + 3);
  if (const std::size_t mark = url.find('@'); mark < url.find('/')) url.erase(0, mark + 1);
  return url;
}

void log_kept(std::string_view cause) {
  logging::log(Level::warning, "keeping the satellites as they were", {{"cause", cause}});
}

}  // namespace

SatelliteFeed::SatelliteFeed(std::string source, const std::optional<fs::path>& state_folder,
                             assets::SatelliteStore& store)
    : source_(std::move(source)), shown_(is_address() ? host_and_path(source_) : source_), store_(store) {
  if (!is_address()) {
    std::error_code absent;
    read_time_ = fs::last_write_time(source_, absent);
    take(assets::read_text(source_, assets::largest_satellite_file_mb));
  } else if (state_folder) {
    kept_ = *state_folder / fmt::format("satellites-{:016x}", std::hash<std::string>()(source_));
    recall();
  }
}

bool SatelliteFeed::is_address() const {
  const std::string start = protocol::lowered(source_);
  return start.starts_with("http://") || start.starts_with("https://");
}

void SatelliteFeed::take(std::string text) {
  const std::vector<assets::ElementSet> sets = assets::read_element_sets(std::move(text), shown_);
  store_.update(sets);
  logging::log(Level::info, "read satellites", {{"count", std::to_string(sets.size())}, {"from", shown_}});
}

bool SatelliteFeed::refresh(const std::stop_token& stop) {
  return refresh_at(
      std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count(), stop);
}

bool SatelliteFeed::refresh_at(double unix_s, const std::stop_token& stop) {
  try {
    return is_address() ? refresh_address(unix_s, stop) : refresh_file();
  } catch (const protocol::Error& error) {
    log_kept(error.what());
    return false;
  }
}

bool SatelliteFeed::refresh_file() {
  std::error_code absent;
  const fs::file_time_type time = fs::last_write_time(source_, absent);
  if (time == std::exchange(read_time_, time)) return false;
  take(assets::read_text(source_, assets::largest_satellite_file_mb));
  return true;
}

bool SatelliteFeed::refresh_address(double unix_s, const std::stop_token& stop) {
  const bool recalled = recall();
  // A time further off than any that is set comes from a clock that was wrong.
  if (unix_s < due_s_ && due_s_ <= unix_s + 2 * after_refusal_s) return recalled;
  wait_until(unix_s + refresh_s);
  const Download answer = download(source_, assets::largest_satellite_file_mb << 20U, stop);
  if (answer.status == 0) {
    if (!stop.stop_requested()) log_kept(fmt::format("{}: {}", shown_, answer.trouble));
    return recalled;
  }
  if (answer.status != 200) {
    wait_until(unix_s + after_refusal_s);
    logging::log(
        Level::error, "the satellites' address refused, so it is left alone for a day",
        {{"address", shown_},
         {"status", std::to_string(answer.status)},
         {"cause", answer.trouble.empty() ? "open the address in a browser to see why" : answer.trouble}});
    return recalled;
  }
  take(answer.body);
  keep(".txt", answer.body);
  std::error_code absent;
  if (kept_) read_time_ = fs::last_write_time(kept_->string() + ".txt", absent);
  return true;
}

void SatelliteFeed::wait_until(double unix_s) {
  due_s_ = unix_s;
  keep(".due", fmt::format("{:.0f}\n", unix_s));
}

bool SatelliteFeed::recall() {
  if (!kept_) return false;
  if (double kept_s = 0; std::ifstream(kept_->string() + ".due") >> kept_s) due_s_ = std::max(due_s_, kept_s);
  const fs::path copy = kept_->string() + ".txt";
  std::error_code absent;
  const fs::file_time_type time = fs::last_write_time(copy, absent);
  if (absent || time == std::exchange(read_time_, time)) return false;
  try {
    take(assets::read_file(copy, assets::largest_satellite_file_mb));
  } catch (const protocol::Error& error) {
    logging::log(Level::warning, "the kept copy of the satellites is damaged",
                 {{"file", copy.string()}, {"cause", error.what()}});
    return false;
  }
  return true;
}

/// The file appears whole or not at all.
void SatelliteFeed::keep(const char* ending, const std::string& text) const {
  if (!kept_) return;
  const fs::path file = kept_->string() + ending;
  const fs::path draft = fmt::format("{}.{}", file.string(), getpid());
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  const bool written = (std::ofstream(draft, std::ios::binary) << text << std::flush).good();
  if (written) fs::rename(draft, file, error);
  if (written && !error) return;
  fs::remove(draft, error);
  logging::log(Level::warning, "the satellites will not survive a restart",
               {{"cause", "cannot write " + file.string()}, {"fix", "set --state-dir"}});
}

}  // namespace orrery::feed
