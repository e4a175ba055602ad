#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

namespace orrery::pipeline {

/// A fixed number of threads. Tasks of one strand run one at a time, in order.
class Workers {
 public:
  struct Hooks {
    std::function<void()> when_idle;  ///< Runs once on a thread that has had no task for five seconds.
    std::function<void()> at_end;     ///< Runs on each thread.
  };

  /// `name` is a literal, and shows in a profiler.
  Workers(int count, const char* name, Hooks hooks = {});
  /// Waits for the tasks that are running, and drops the rest.
  ~Workers();

  void add(std::uint64_t strand, std::function<void()> task);

 private:
  struct Task {
    std::uint64_t strand = 0;
    std::function<void()> run;
  };

  void work();

  Hooks hooks_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> tasks_;
  std::set<std::uint64_t> busy_strands_;
  bool stopping_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace orrery::pipeline
