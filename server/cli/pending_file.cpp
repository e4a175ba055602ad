#include "server/cli/pending_file.hpp"

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

namespace orrery::cli {
namespace {

std::filesystem::path path_of_descriptor(int descriptor) {
  return "/proc/self/fd/" + std::to_string(descriptor);
}

}  // namespace

PendingFile::PendingFile(std::filesystem::path path)
    : path_(std::move(path)),
      draft_(std::filesystem::absolute(path_).parent_path() /
             (".orrery-" + std::to_string(getpid()) + ".part")),
      nameless_(open(draft_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)),
      stream_(std::make_shared<std::ofstream>(nameless_ < 0 ? draft_ : path_of_descriptor(nameless_),
                                              std::ios::binary)) {
  if (!*stream_) fail();
}

PendingFile::~PendingFile() {
  if (nameless_ >= 0) close(nameless_);
  unlink(draft_.c_str());
}

void PendingFile::keep() {
  stream_->close();
  if (!*stream_) fail();
  // A link cannot replace a file, so it takes the draft's name first.
  if (nameless_ >= 0 && linkat(AT_FDCWD, path_of_descriptor(nameless_).c_str(), AT_FDCWD, draft_.c_str(),
                               AT_SYMLINK_FOLLOW) != 0) {
    fail();
  }
  std::filesystem::rename(draft_, path_);
}

void PendingFile::fail() const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "Cannot write " + path_.string());
}

}  // namespace orrery::cli
