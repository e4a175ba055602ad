#include "server/pipeline/priority.hpp"

#include <algorithm>

#include <sys/resource.h>
#include <unistd.h>

namespace orrery::pipeline {

void lower_priority_to(Priority priority) {
  const int niceness = getpriority(PRIO_PROCESS, getpid()) + static_cast<int>(priority);
  setpriority(PRIO_PROCESS, gettid(), std::min(niceness, 19));
}

}  // namespace orrery::pipeline
