#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

namespace orrery::pipeline {

class Lane;

/// Whose turn it is: fair queueing of the renderer's seconds (WF2Q+, Bennett and Zhang 1997), so a costly
/// view gets fewer frames and not more time, and a heavy lane's turns are spread evenly among the others'.
/// Lanes that only refine wait in a line of their own, first come first served, which gets a third of the
/// time. Those that take spare turns have a third line, which moves only while nobody else waits or is
/// served.
class FairQueue {
 public:
  struct Turn {
    Lane* lane = nullptr;
    std::uint64_t lane_id = 0;  ///< Unlike an address, it is never used again.
    double waited_s = 0;        ///< Behind other lanes.
    bool refines = false;
    bool spare = false;
  };

  void request(Lane& lane, double now_s);
  /// Asks for a turn that goes on with what `turn` began.
  void resume(const Turn& turn, double now_s);
  void forget(Lane& lane);
  bool knows(const Turn& turn) const;

  int urgent_lanes() const { return static_cast<int>(waiting_.size()); }
  bool anyone_waits() const { return !waiting_.empty() || !refining_.empty(); }
  /// Several turns may be under way. A lane that cannot take one now keeps the others waiting, unless they
  /// may overtake it. Each turn ends in pass() or charge().
  std::optional<Turn> next(double now_s, const std::function<bool(const Lane&)>& can_take = {},
                           bool may_overtake = false);
  /// The same for the lanes that take spare turns.
  std::optional<Turn> next_spare(double now_s, const std::function<bool(const Lane&)>& can_take = {});
  /// The lane had no use for it.
  void pass(const Turn& turn);
  /// When the renderer has finished with a turn.
  void charge(const Turn& turn, double used_s, double now_s);

  double recent_wait_s(double now_s) const;

 private:
  struct Account {
    Lane* lane = nullptr;
    std::uint64_t id = 0;
    double weight = 1;
    double spent_s = 0;      ///< Divided by its weight.
    double last_turn_s = 0;  ///< Likewise. The next is expected to cost the same.
    std::optional<double> waits_since_s;
    bool refines = false;
    int under_way = 0;  ///< Turns. With any, it is not resting.

    double expected_s() const { return spent_s + under_way * last_turn_s; }
  };

  Turn give(Account& account, double now_s);
  void enter(Account& account, bool refines, double now_s);

  std::unordered_map<Lane*, Account> accounts_;
  std::vector<Account*> waiting_;
  std::deque<Account*> refining_;
  std::deque<Account*> spare_;
  std::vector<Account*> served_;  ///< Those with a turn under way that is not for refining.
  double refining_credit_s_ = 0;
  int refining_under_way_ = 0;
  std::uint64_t last_id_ = 0;
  double level_s_ = 0;  ///< What a lane that never rested would have had. Resting saves nothing up.
  double mean_wait_s_ = 0;
  double served_at_s_ = 0;
};

}  // namespace orrery::pipeline
