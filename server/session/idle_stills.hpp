#pragma once

#include <deque>
#include <functional>

#include "server/session/timers.hpp"

namespace orrery::session {

/// Rations the stills that keep untouched views up to date. A few such views get all that they ask for. A
/// crowd of them takes turns, in a small share of the renderer's time.
class IdleStills {
 public:
  /// One view's standing. It counts as untouched from may_draw() until leave().
  class Claim {
   public:
    Claim(IdleStills& all, std::function<void()> granted) : all_(all), on_granted_(std::move(granted)) {}
    Claim(const Claim&) = delete;
    ~Claim() { leave(); }

    /// If not, `granted` is called when it may.
    bool may_draw();
    /// Any still of this view: the next is expected to cost the same.
    void drawn(double cost_s);
    void leave();

   private:
    friend class IdleStills;
    enum class Standing : unsigned char { absent, idle, waiting, granted };

    IdleStills& all_;
    std::function<void()> on_granted_;
    Standing standing_ = Standing::absent;
    double cost_s_ = 0;
  };

  IdleStills(Timers& timers, const HostClock& clock) : clock_(clock), timer_(timers, [this] { grant(); }) {}

 private:
  void grant();

  const HostClock& clock_;
  Timer timer_;
  std::deque<Claim*> line_;
  int untouched_ = 0;
  double next_s_ = -never;
};

}  // namespace orrery::session
