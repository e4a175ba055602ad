#pragma once

#include "server/session/services.hpp"

namespace orrery::session {

/// How many pupils may explore, so that each can hold 10 frames a second. All classes share one renderer.
class ExplorerBudget {
 public:
  struct Use {
    int explorers = 0;
    bool animated = false;  ///< The clock keeps the class's view moving, and so its explorers' too.
    bool allowed = false;   ///< The teacher lets pupils explore.
  };

  /// One class's part of the budget, for as long as it lives.
  class Share {
   public:
    explicit Share(ExplorerBudget& budget) : budget_(budget) {}
    Share(const Share&) = delete;
    ~Share() { budget_.count(use_, -1); }

    /// Takes the class's present use, and says how many explorers it may have in all.
    int limit(const Use& use);

   private:
    ExplorerBudget& budget_;
    Use use_;
  };

  explicit ExplorerBudget(const Services& services) : services_(services) {}

 private:
  void count(const Use& use, int times);
  /// Like every load here, in explorers of a view at rest.
  double capacity();

  const Services& services_;
  double small_frame_s_ = 0;
  int explorers_load_ = 0;
  int animated_classes_ = 0;
  int allowing_classes_ = 0;
};

}  // namespace orrery::session
