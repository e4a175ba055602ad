#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

namespace orrery::pipeline {

class Lane;

/// Whose turn it is: start-time fair queueing (Goyal, Vin and Cheng 1996) of the renderer's seconds, so a
/// costly view gets fewer frames and not more time.
class Turns {
 public:
  struct Turn {
    Lane* lane = nullptr;
    std::uint64_t lane_id = 0;  ///< Unlike an address, it is never used again.
    double waited_s = 0;        ///< Behind other lanes.
  };

  void request(Lane& lane, double now_s);
  void forget(Lane& lane);
  bool knows(const Turn& turn) const;

  std::optional<Turn> next(double now_s);
  /// When the renderer has finished with a turn.
  void charge(const Turn& turn, double used_s, double now_s);

  double recent_wait_s(double now_s) const;

 private:
  struct Account {
    Lane* lane = nullptr;
    std::uint64_t id = 0;
    double spent_s = 0;  ///< Divided by its weight.
    std::optional<double> waits_since_s;
  };

  std::unordered_map<Lane*, Account> accounts_;
  std::vector<Account*> waiting_;
  std::uint64_t last_id_ = 0;
  double level_s_ = 0;  ///< What the lane that was served last had spent. Resting saves up nothing beyond it.
  double mean_wait_s_ = 0;
  double served_at_s_ = 0;
};

}  // namespace orrery::pipeline
