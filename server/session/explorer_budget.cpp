#include "server/session/explorer_budget.hpp"

#include <algorithm>
#include <utility>

#include "server/session/quality.hpp"

namespace orrery::session {
namespace {

constexpr double explorers_least_fps = 10;
/// They look more than they steer: one in six moves, and the stills of the rest take half as much again.
constexpr int explorers_to_one_moving = 4;

int load_of_one(const ExplorerBudget::Use& use) { return use.animated ? explorers_to_one_moving : 1; }

}  // namespace

void ExplorerBudget::count(const Use& use, int times) {
  explorers_load_ += times * use.explorers * load_of_one(use);
  animated_classes_ += use.animated ? times : 0;
  allowing_classes_ += use.allowed ? times : 0;
}

double ExplorerBudget::capacity() {
  // Teachers are told their part of it, so it should not flicker.
  const double measured_s = services_.small_frame_s;
  if (measured_s > 1.05 * small_frame_s_ || measured_s < 0.8 * small_frame_s_) small_frame_s_ = measured_s;
  // The classes' own views come first, but leave a fifth of the time.
  constexpr double class_fps = 30;
  constexpr double least_left = 0.2;
  const double class_frame_s = time_at_size(small_frame_s_, smallest_frame_pixels, 1280 * 720);
  const double left = std::max(least_left, 1 - animated_classes_ * class_fps * class_frame_s);
  return left * explorers_to_one_moving / (explorers_least_fps * small_frame_s_);
}

int ExplorerBudget::Share::limit(const Use& use) {
  budget_.count(std::exchange(use_, use), -1);
  const int others_load = budget_.explorers_load_;
  const int classes = budget_.allowing_classes_ + 1;
  budget_.count(use, 1);

  const double capacity = budget_.capacity();
  const double fair = std::max(1.0, capacity / classes / load_of_one(use));
  const double left = (capacity - others_load) / load_of_one(use);
  // The slowest server still has one place.
  return std::max(others_load == 0 ? 1 : 0, static_cast<int>(std::min(fair, left)));
}

}  // namespace orrery::session
