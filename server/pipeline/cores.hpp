#pragma once

#include <filesystem>

namespace orrery::pipeline {

/// The cores that this process may keep busy: those it may run on, or fewer under a container's CPU quota.
int usable_cores(const std::filesystem::path& cgroup = "/sys/fs/cgroup");

}  // namespace orrery::pipeline
