#include "server/pipeline/workers.hpp"

#include <algorithm>

#include <pthread.h>

namespace orrery::pipeline {

Workers::Workers(int count, const char* name, std::function<void()> last_task) {
  for (int i = 0; i < count; ++i) {
    threads_.emplace_back([this, name, last_task] {
      pthread_setname_np(pthread_self(), name);
      work();
      if (last_task) last_task();
    });
  }
}

Workers::~Workers() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
}

void Workers::add(std::uint64_t strand, std::function<void()> task) {
  {
    const std::lock_guard lock(mutex_);
    tasks_.push_back({strand, std::move(task)});
  }
  changed_.notify_one();
}

void Workers::work() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    const auto ready =
        std::ranges::find_if(tasks_, [&](const Task& task) { return !busy_strands_.contains(task.strand); });
    if (ready == tasks_.end()) {
      changed_.wait(lock);
      continue;
    }
    Task task = std::move(*ready);
    tasks_.erase(ready);
    busy_strands_.insert(task.strand);
    if (!tasks_.empty()) changed_.notify_one();
    lock.unlock();
    task.run();
    task.run = nullptr;
    lock.lock();
    busy_strands_.erase(task.strand);
  }
}

}  // namespace orrery::pipeline
