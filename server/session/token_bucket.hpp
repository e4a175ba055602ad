#pragma once

#include <algorithm>

#include "server/session/timers.hpp"

namespace orrery::session {

/// Spaces frames so that their bits keep to a rate.
class TokenBucket {
 public:
  /// `burst_s` of unused rate can be saved up, as for a key frame.
  explicit TokenBucket(double burst_s) : burst_s_(burst_s) {}

  double next_s() const { return next_s_; }
  void spend(double bits, double bits_per_s, double now_s) {
    next_s_ = std::max(next_s_, now_s - burst_s_) + bits / bits_per_s;
  }
  /// When what was spent on a guess turns out to be so many bits more.
  void correct(double bits, double bits_per_s) { next_s_ += bits / bits_per_s; }

 private:
  double burst_s_;
  double next_s_ = -never;
};

}  // namespace orrery::session
