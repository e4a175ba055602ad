#pragma once

#include <functional>
#include <memory>

#include "server/pipeline/priority.hpp"

namespace orrery::pipeline {

/// Asio's thread pool, with named threads, and without its headers.
class ThreadPool {
 public:
  using Task = std::function<void()>;
  /// Posts to one strand: its tasks run one at a time, in order.
  using Strand = std::function<void(Task)>;

  /// `name` is a literal, and shows in a profiler.
  ThreadPool(int threads, const char* name, Priority priority = Priority::usual);
  /// Waits for the tasks that are running, and drops the rest.
  ~ThreadPool();

  void post(Task task);
  Strand make_strand();
  /// Replaces the task that waits from the last call. Only a task of a pool with one thread may call it.
  void postpone(double delay_s, Task task);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::pipeline
