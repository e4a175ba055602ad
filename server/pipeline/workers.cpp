#include "server/pipeline/workers.hpp"

#include <algorithm>

#include <pthread.h>

namespace orrery::pipeline {

Workers::Workers(int count, const char* name, Hooks hooks) : hooks_(std::move(hooks)) {
  for (int i = 0; i < count; ++i) {
    threads_.emplace_back([this, name] {
      pthread_setname_np(pthread_self(), name);
      work();
      if (hooks_.at_end) hooks_.at_end();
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
  bool idle = true;
  while (!stopping_) {
    const auto ready =
        std::ranges::find_if(tasks_, [&](const Task& task) { return !busy_strands_.contains(task.strand); });
    if (ready == tasks_.end()) {
      if (idle || !hooks_.when_idle) {
        changed_.wait(lock);
      } else if (changed_.wait_for(lock, std::chrono::seconds(5)) == std::cv_status::timeout) {
        idle = true;
        lock.unlock();
        hooks_.when_idle();
        lock.lock();
      }
      continue;
    }
    idle = false;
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
