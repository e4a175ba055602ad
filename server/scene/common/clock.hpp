#pragma once

#include <optional>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "protocol/link.hpp"

namespace orrery::scene {

/// A view's simulated time, in UTC days from 2000-01-01 12:00. It pauses at either end of its 12,000 years.
/// `unix_s` is always the real time.
class Clock {
 public:
  static constexpr double fastest_rate = 0x1p35;  ///< About a thousand years a second.
  static constexpr double slowest_rate = 0x1p-10;

  Clock() = default;
  Clock(double utc_days, double unix_s) { set_time(utc_days, unix_s); }
  /// A live one.
  static Clock present(double unix_s);

  double utc_days() const;
  double rate() const { return rate_; }
  bool paused() const { return paused_; }
  /// It shows the present, and keeps to the real time until its date, rate or pause is changed.
  bool live() const { return live_; }
  /// Real seconds until it stops or starts over by itself; infinite when it is paused.
  double seconds_until_end() const;

  void advance(double elapsed_s, double unix_s);
  /// It forgets where it was to stop or loop.
  void set_time(double utc_days, double unix_s);
  /// Simulated seconds a second, held within the limits. 0 pauses.
  void set_rate(double rate, double unix_s);
  void set_paused(bool paused, double unix_s);
  /// Runs in jumps: "sidereal" for the Earth's turn, a length such as "1d", or "0" to run smoothly. Throws
  /// protocol::Error.
  void set_jump(std::string_view text, double unix_s);
  /// Real seconds until the time that it shows next changes.
  double seconds_until_jump() const;
  /// "+hour", "-day", "+month", "-year" and so on; a time zone may follow, as in "+day Europe/Paris".
  /// Throws protocol::Error.
  void step(std::string_view text, double unix_s);

  /// The token `time:pause,rate=8,loop,until=TIME`; docs/links.md has the rest.
  void read_token(const protocol::Link& link, double unix_s);
  void write_token(protocol::Link& link) const;
  /// {t, atUnixS, rate, paused, live} with any `until`, `since` and `every`, which stays the same while the
  /// clock runs.
  nlohmann::json status() const;

 private:
  void count_from(double utc_days, double unix_s);
  /// The date at which it will next stop or start over.
  double end_days() const;

  // Frames add to a count of their own: thousands of years out, the date itself is too coarse for them.
  double set_to_days_ = 0;
  double set_at_unix_s_ = 0;
  double run_s_ = 0;
  double rate_ = 1;
  double jump_s_ = 0;
  bool paused_ = false;
  bool live_ = false;
  std::optional<double> until_days_;
  std::optional<double> since_days_;  ///< With `until_days_`, the ends of a loop.
};

/// A link's `t`: a number, a date, or "now". "tonight" is now too, for a caller that knows no place.
/// Throws protocol::Error, which calls the value `name`.
double read_time(std::string_view text, double unix_s, std::string_view name = "t");
/// A length of time, such as "120d". Throws protocol::Error, which calls the value `name`.
double read_duration_s(std::string_view name, std::string_view text);
/// In the largest unit that counts it whole.
std::string write_duration(double seconds);
/// A numeric `t`, with at least five decimals so that it is never taken for that of an older link.
std::string write_time(double utc_days, int decimals = 6);

}  // namespace orrery::scene
