#include "server/session/idle_stills.hpp"

#include <algorithm>

namespace orrery::session {

bool IdleStills::Claim::may_draw() {
  constexpr int few = 4;
  if (standing_ == Standing::absent) {
    standing_ = Standing::idle;
    ++all_.untouched_;
  }
  if (standing_ != Standing::idle) return standing_ == Standing::granted;
  if (all_.untouched_ <= few) {
    standing_ = Standing::granted;
    return true;
  }
  standing_ = Standing::waiting;
  all_.line_.push_back(this);
  if (!all_.timer_.is_set()) all_.timer_.set(std::max(all_.next_s_, all_.clock_.now_s()));
  return false;
}

void IdleStills::Claim::drawn(double cost_s) {
  cost_s_ = cost_s;
  if (standing_ == Standing::granted) standing_ = Standing::idle;
}

void IdleStills::Claim::leave() {
  if (standing_ == Standing::waiting) std::erase(all_.line_, this);
  if (standing_ != Standing::absent) --all_.untouched_;
  standing_ = Standing::absent;
}

void IdleStills::grant() {
  constexpr double share_of_renderer = 0.06;
  if (line_.empty()) return;
  Claim& claim = *line_.front();
  line_.pop_front();
  claim.standing_ = Claim::Standing::granted;
  next_s_ = clock_.now_s() + claim.cost_s_ / share_of_renderer;
  if (!line_.empty()) timer_.set(next_s_);
  claim.on_granted_();
}

}  // namespace orrery::session
