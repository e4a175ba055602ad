#include "server/pipeline/cores.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

#include <sched.h>

namespace orrery::pipeline {

int usable_cores(const std::filesystem::path& cgroup) {
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;

  // Without a quota, version 2 of cgroups says "max" and version 1 says -1.
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(cgroup / "cpu.max") >> quota >> period)) {
    std::ifstream(cgroup / "cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream(cgroup / "cpu/cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return cores;
  return static_cast<int>(std::min<double>(std::ceil(quota / period), cores));
}

}  // namespace orrery::pipeline
