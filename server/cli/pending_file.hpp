#pragma once

#include <filesystem>
#include <fstream>
#include <memory>

namespace orrery::cli {

/// A file that gets its name only when it is whole, and otherwise leaves nothing behind: where the file
/// system has nameless files, not even if the process is killed. It throws std::system_error.
class PendingFile {
 public:
  explicit PendingFile(std::filesystem::path path);
  PendingFile(const PendingFile&) = delete;
  ~PendingFile();

  std::shared_ptr<std::ostream> stream() const { return stream_; }
  void keep();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  int nameless_;  ///< A descriptor, or -1.
  std::shared_ptr<std::ofstream> stream_;
};

}  // namespace orrery::cli
