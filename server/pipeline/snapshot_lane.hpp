#pragma once

#include <deque>
#include <utility>

#include "server/pipeline/job.hpp"

namespace orrery::pipeline {

/// Snapshots in the order of asking, of which only so many hold pixels at a time.
class SnapshotLane : public Lane {
 public:
  SnapshotLane(Queue& queue, int most_under_way) : queue_(queue), free_places_(most_under_way) {}

  void add(Job job) {
    jobs_.push_back(std::move(job));
    ask();
  }

  std::optional<Job> take_turn() override {
    if (!is_ready()) return std::nullopt;
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    --free_places_;
    job.done = [this, done = std::move(job.done)](Result result) {
      ++free_places_;
      ask();
      if (done) done(std::move(result));
    };
    ask();
    return job;
  }

 private:
  bool is_ready() const { return !jobs_.empty() && free_places_ > 0; }
  void ask() {
    if (is_ready()) queue_.request_turn(*this);
  }

  Queue& queue_;
  int free_places_;
  std::deque<Job> jobs_;
};

}  // namespace orrery::pipeline
