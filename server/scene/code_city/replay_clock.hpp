#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "protocol/input.hpp"
#include "protocol/link.hpp"

namespace orrery::scene::code_city {

/// Where a view is in a city's history, and how fast it plays. `unix_s` is always the real time.
class ReplayClock {
 public:
  static constexpr double usual_rate = 1 / 0.14;  ///< Ticks a second: codegraph's.
  static constexpr double fastest_rate = 1e6;

  /// From the link's `tick` and `time:`. With 0 ticks there is no history, and it only keeps what the link
  /// says. Throws protocol::Error "bad_link".
  ReplayClock(const protocol::Link& link, std::uint32_t ticks, double unix_s);

  std::uint32_t tick() const { return static_cast<std::uint32_t>(position_); }
  /// Ticks a second; 0 when it is paused.
  double speed() const { return playing_ ? rate_ : 0; }
  /// A sentence, if the link named a tick that is not there.
  std::optional<std::string> fault() const;
  double seconds_until_next_tick() const;

  /// At an end it pauses or loops.
  void advance(double elapsed_s, double unix_s);
  /// False for a command that is not the clock's. Throws protocol::Error "bad_command".
  bool take(const protocol::Command& command, double unix_s);

  void write(protocol::Link& link) const;
  /// The same while it plays at a steady rate.
  nlohmann::json status() const;

 private:
  std::uint32_t last() const { return ticks_ > 0 ? ticks_ - 1 : 0; }
  double natural_rate() const;
  void read_token(std::string_view arguments);
  /// From its end, it starts over.
  void play();
  void set(double position, double unix_s);

  std::uint32_t ticks_;
  std::optional<std::uint32_t> stray_tick_;  ///< The link's, which this city lacks.
  double position_ = 0;
  double rate_;
  bool playing_ = false;
  bool loops_ = false;
  bool timed_ = false;  ///< The link said how the clock runs.
  double set_to_ = 0;
  double set_at_unix_s_ = 0;
};

}  // namespace orrery::scene::code_city
