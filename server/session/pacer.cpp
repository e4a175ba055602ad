#include "server/session/pacer.hpp"

#include <algorithm>
#include <utility>

namespace orrery::session {

void Pacer::open() {
  opening_ = true;
  retry_s_ = -never;
}

void Pacer::change(double now_s) {
  retry_s_ = -never;
  refined_ = false;
  drift_ = 1;
  changed_s_ = input_s_ = now_s;
}

void Pacer::give_up(double now_s) { retry_s_ = now_s + std::max(1.0, period_s_); }

bool Pacer::in_motion() const {
  constexpr double slow_period_s = 0.35;  // Slower change is sent as stills.
  return period_s_ < slow_period_s;
}

double Pacer::wanted_fps(double now_s) const {
  // A slow motion may be large, but not so large that it would delay the next input.
  constexpr double longest_frame_s = 1.0 / 20;
  return 1 / (now_s < input_s_ + rest_s ? interval_s_ : std::clamp(period_s_, interval_s_, longest_frame_s));
}

void Pacer::set_period(double period_s, double now_s) {
  drift_ = period_s_ > 0 ? std::min(1.0, drift_ + (now_s - drift_at_s_) / period_s_) : 1;
  drift_at_s_ = now_s;
  if (in_motion()) changed_s_ = now_s;
  period_s_ = std::max(0.0, period_s);
}

void Pacer::drawn(bool still, double now_s) {
  if (std::exchange(opening_, false)) changed_s_ = -never;
  refined_ = still;
  drift_ = 0;
  drift_at_s_ = now_s;
  const double interval_s = steered_fps_ && is_steered(now_s) ? 1 / *steered_fps_ : interval_s_;
  // A late frame lets the next come early, so that uneven input still gets the whole rate.
  if (!still) next_frame_s_ = std::max(next_frame_s_, now_s - interval_s) + interval_s;
}

Pacer::Next Pacer::next(const Readiness& ready, double now_s) const {
  if (retry_s_ > now_s + slack_s) return {.at_s = retry_s_};
  const auto still_at = [&](double at_s) { return Next{ready.still_s < never ? at_s : never, true}; };
  if (opening_) return still_at(now_s);

  const double outdated_s = drift_ >= 1 ? now_s : drift_at_s_ + (1 - drift_) * period_s_;
  if (refined_ && !in_motion()) {
    return {.at_s = std::max(outdated_s, ready.still_s), .still = true, .refreshes = true};
  }

  const double motion_s = std::max({outdated_s, ready.motion_s, next_frame_s_, now_s});
  const double still_s =
      std::min(in_motion() ? never : changed_s_ + rest_s, std::max(outdated_s, ready.stuck_s));
  return motion_s < still_s ? Next{motion_s, false} : still_at(still_s);
}

}  // namespace orrery::session
