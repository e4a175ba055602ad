#include "render/gl/shader_cache.hpp"

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/mman.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace orrery::gl {
namespace {

/// True when no later write within the first `bytes` can need room on the disk.
bool reserve_blocks(const std::filesystem::path& file, std::size_t bytes) {
  const int descriptor = open(file.c_str(), O_RDWR | O_CLOEXEC);
  if (descriptor < 0) return false;
  struct statfs system{};
  // The others may copy on write, as Btrfs and ZFS do, and then take new blocks whatever was reserved.
  const bool writes_in_place = fstatfs(descriptor, &system) == 0 &&
                               (system.f_type == EXT4_SUPER_MAGIC || system.f_type == XFS_SUPER_MAGIC ||
                                system.f_type == TMPFS_MAGIC || system.f_type == OVERLAYFS_SUPER_MAGIC);
  const bool reserved = writes_in_place && posix_fallocate(descriptor, 0, static_cast<off_t>(bytes)) == 0;
  close(descriptor);
  return reserved;
}

}  // namespace

void secure_shader_cache() {
  // The process's own list gives the place, whichever variables and version of Mesa chose it.
  std::ifstream mappings("/proc/self/maps");
  for (std::string line; std::getline(mappings, line);) {
    if (!line.ends_with("/index") || line.find(" rw-s ") == std::string::npos) continue;
    std::uintptr_t start = 0;
    std::uintptr_t end = 0;
    char dash = 0;
    std::istringstream(line) >> std::hex >> start >> dash >> end;
    const std::filesystem::path file = line.substr(line.find('/'));
    std::error_code gone;
    if (reserve_blocks(file, std::filesystem::file_size(file, gone))) continue;
    // An empty index costs only time: it says which shaders need not be parsed again.
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as text
    void* const index = reinterpret_cast<void*>(start);
    if (mmap(index, end - start, PROT_READ | PROT_WRITE, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) ==
        MAP_FAILED) {
      throw std::system_error(errno, std::generic_category(), "No memory for the shader cache's index");
    }
  }
}

}  // namespace orrery::gl
