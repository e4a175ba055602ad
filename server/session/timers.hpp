#pragma once

#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>

#include "server/session/host.hpp"

namespace orrery::session {

inline constexpr double never = std::numeric_limits<double>::infinity();

class Timer;

/// Any number of timers on the host's one alarm. It outlives them.
class Timers {
 public:
  explicit Timers(HostClock& clock) : clock_(clock) {}
  Timers(const Timers&) = delete;

 private:
  friend class Timer;
  using Schedule = std::multimap<double, Timer*>;

  void arm();
  void ring();

  HostClock& clock_;
  Schedule schedule_;
  double armed_for_s_ = never;
  std::shared_ptr<Timers*> self_ = std::make_shared<Timers*>(this);  ///< The alarm may outlive this.
};

class Timer {
 public:
  Timer(Timers& timers, std::function<void()> ring) : timers_(timers), ring_(std::move(ring)) {}
  Timer(const Timer&) = delete;
  ~Timer() { set(never); }

  /// Replaces the earlier time; `never` cancels it.
  void set(double at_s);
  bool is_set() const { return entry_.has_value(); }

 private:
  friend class Timers;

  Timers& timers_;
  std::function<void()> ring_;
  std::optional<Timers::Schedule::iterator> entry_;
};

/// Does something at once, or if it was done lately, once more when the interval has passed.
class Throttle {
 public:
  Throttle(Timers& timers, const HostClock& clock, double interval_s, std::function<void()> act)
      : clock_(clock), interval_s_(interval_s), act_(std::move(act)), timer_(timers, [this] { now(); }) {}

  void soon();
  void now();

 private:
  const HostClock& clock_;
  double interval_s_;
  double next_s_ = -never;
  std::function<void()> act_;
  Timer timer_;
};

}  // namespace orrery::session
