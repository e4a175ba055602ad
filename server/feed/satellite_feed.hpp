#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

#include "server/assets/satellites/store.hpp"

namespace orrery::feed {

/// Keeps a store of satellites up to date from a file or a web address. Once it has started, no failure costs
/// a satellite: it is logged, and the last good copy stays.
class SatelliteFeed {
 public:
  /// CelesTrak has new elements every two hours, and blocks those who ask sooner, or who ask on after a
  /// refusal.
  static constexpr double refresh_s = 2 * 3600 + 300;
  static constexpr double after_refusal_s = 24 * 3600;

  /// Reads the file, and throws protocol::Error if that fails. For an address it contacts nobody yet, but
  /// reads the copy in `state_folder`, where the time of the next request is kept too, so that a restart asks
  /// no sooner.
  SatelliteFeed(std::string source, const std::optional<std::filesystem::path>& state_folder,
                assets::SatelliteStore& store);

  bool is_address() const;

  /// Reads a file that has changed, or asks the address if that is due. True if the store has changed.
  bool refresh(const std::stop_token& stop = {});
  /// The same, as if that were the time.
  bool refresh_at(double unix_s, const std::stop_token& stop = {});

 private:
  bool refresh_file();
  bool refresh_address(double unix_s, const std::stop_token& stop);
  /// Takes up the copy and the time that an earlier run, or another server beside this one, has kept.
  bool recall();
  void keep(const char* ending, const std::string& text) const;
  void wait_until(double unix_s);
  void take(std::string text);

  std::string source_;
  std::string shown_;  ///< Without any password or query, which may hold a key.
  assets::SatelliteStore& store_;
  std::optional<std::filesystem::path> kept_;  ///< Without its ending.
  std::filesystem::file_time_type read_time_ =
      std::filesystem::file_time_type::min();  ///< Of the file or the copy.
  double due_s_ = 0;
};

}  // namespace orrery::feed
