#include "server/session/congestion_control.hpp"

#include <algorithm>

namespace orrery::session {

std::uint32_t CongestionControl::send(std::uint32_t wanted, protocol::Codec codec, std::size_t bytes,
                                      double now_s) {
  if (flights_.empty()) silent_since_s_ = now_s;
  last_frame_ = std::max(wanted, last_frame_ + 1);
  flights_.push_back({last_frame_, codec, 8.0 * static_cast<double>(bytes), now_s, delivered_bits_});
  return last_frame_;
}

int CongestionControl::jpegs_in_flight() const {
  return static_cast<int>(std::ranges::count(flights_, protocol::Codec::jpeg, &Flight::codec));
}

std::optional<double> CongestionControl::acknowledge(std::uint32_t frame, double now_s) {
  const auto end = std::ranges::upper_bound(flights_, frame, {}, &Flight::frame);
  if (end == flights_.begin()) return std::nullopt;
  const Flight newest = *std::prev(end);
  std::for_each(flights_.begin(), end, [&](const Flight& flight) { delivered_bits_ += flight.bits; });
  flights_.erase(flights_.begin(), end);
  silent_since_s_ = now_s;
  adapt(newest, now_s);
  return now_s - newest.sent_s;
}

void CongestionControl::adapt(const Flight& flight, double now_s) {
  constexpr double queueing_s = 0.08;
  constexpr double slowest = 200e3;
  constexpr double fastest = 48e6;
  const double delay_s = now_s - flight.sent_s;
  // The least delay is the link's own. It creeps up, so that a change of network is learnt in the end.
  least_delay_s_ = std::min(delay_s, least_delay_s_ + 0.01 * (now_s - least_delay_at_s_));
  least_delay_at_s_ = now_s;

  if (delay_s < least_delay_s_ + queueing_s) {
    late_in_a_row_ = 0;
    const bool near_limit = bits_per_s_ < 1.15 * jammed_bits_per_s_;
    bits_per_s_ = std::min(bits_per_s_ * (near_limit ? 1.003 : 1.02), fastest);
  } else if (++late_in_a_row_ >= 2 && flight.sent_s > lowered_at_s_) {
    // Behind a queue, what got through meanwhile is the link's rate. A hiccup looks the same, so one
    // reading is believed only so far.
    jammed_bits_per_s_ = (delivered_bits_ - flight.delivered_bits_then) / delay_s;
    const double least_believed = std::max(0.5 * std::min(bits_per_s_, 4e6), slowest);
    bits_per_s_ = std::max(0.85 * std::min(jammed_bits_per_s_, bits_per_s_), least_believed);
    lowered_at_s_ = now_s;
  }
}

}  // namespace orrery::session
