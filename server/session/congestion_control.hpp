#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "protocol/messages.hpp"
#include "server/session/timers.hpp"

namespace orrery::session {

/// The frames that one viewer has not acknowledged, and what their delays tell of its link.
class CongestionControl {
 public:
  /// Returns the frame's number on this connection: `wanted`, if that is above the last.
  std::uint32_t send(std::uint32_t wanted, protocol::Codec codec, std::size_t bytes, double now_s);
  /// Returns how long that frame took, unless it was acknowledged already.
  std::optional<double> acknowledge(std::uint32_t frame, double now_s);

  int in_flight() const { return static_cast<int>(flights_.size()); }
  int jpegs_in_flight() const;
  /// Since when the viewer has owed an acknowledgement.
  double silent_since_s() const { return silent_since_s_; }
  /// What the viewer can take, network and decoder together, without a queue building up.
  double bits_per_s() const { return bits_per_s_; }

 private:
  struct Flight {
    std::uint32_t frame = 0;
    protocol::Codec codec = protocol::Codec::jpeg;
    double bits = 0;
    double sent_s = 0;
    double delivered_bits_then = 0;
  };

  void adapt(const Flight& flight, double now_s);

  std::vector<Flight> flights_;
  std::uint32_t last_frame_ = 0;
  double silent_since_s_ = 0;

  double bits_per_s_ = 24e6;
  double jammed_bits_per_s_ = 0;  ///< What got through when a queue last built up.
  double delivered_bits_ = 0;
  double least_delay_s_ = never;
  double least_delay_at_s_ = 0;
  double lowered_at_s_ = -never;
  int late_in_a_row_ = 0;
};

}  // namespace orrery::session
