#include "server/session/timers.hpp"

namespace orrery::session {

void Timers::arm() {
  if (schedule_.empty() || schedule_.begin()->first >= armed_for_s_) return;
  armed_for_s_ = schedule_.begin()->first;
  clock_.set_alarm(armed_for_s_, [self = std::weak_ptr(self_)] {
    if (const auto alive = self.lock()) (*alive)->ring();
  });
}

void Timers::ring() {
  armed_for_s_ = never;
  const double now_s = clock_.now_s();
  // Counted, so that a timer that keeps setting itself cannot hold the thread.
  for (std::size_t left = schedule_.size(); left > 0 && !schedule_.empty(); --left) {
    const auto [at_s, timer] = *schedule_.begin();
    if (at_s > now_s) break;
    timer->set(never);
    timer->ring_();
  }
  arm();
}

void Timer::set(double at_s) {
  if (entry_) {
    if ((*entry_)->first == at_s) return;
    timers_.schedule_.erase(*entry_);
    entry_.reset();
  }
  if (at_s < never) {
    entry_ = timers_.schedule_.emplace(at_s, this);
    timers_.arm();
  }
}

void Throttle::soon() {
  if (clock_.now_s() >= next_s_) return now();
  timer_.set(next_s_);
}

void Throttle::now() {
  timer_.set(never);
  next_s_ = clock_.now_s() + interval_s_;
  act_();
}

}  // namespace orrery::session
