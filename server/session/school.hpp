#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "server/session/classroom.hpp"
#include "server/session/guesses.hpp"

namespace orrery::session {

/// Every class by its code, and who gets in.
class School {
 public:
  explicit School(Services& services);

  /// Throws protocol::Error, which is fatal.
  void admit(Viewer& viewer, const protocol::Hello& hello, const Arrival& arrival);
  /// Throws protocol::Error.
  void receive(Viewer& viewer, const protocol::ClassMessage& message);
  void leave(Viewer& viewer);

  bool has_class(std::string_view code) const { return classes_.contains(std::string(code)); }
  bool has_empty_class() const;
  /// Makes sure of a place for one more session, if need be by closing a class that everyone has left.
  /// Throws protocol::Error.
  void find_place();

 private:
  /// A pupil with a pass, whose teacher has not come back since a restart.
  struct Waiter {
    Viewer* viewer = nullptr;
    std::string code;
    std::string id;
    protocol::Hello hello;
    double since_s = 0;
  };
  struct Ended {
    std::string code;
    double at_s = 0;
  };

  void admit_teacher(Viewer& viewer, const protocol::Hello& hello, const std::string& code);
  void refuse_if_ended(const std::string& code);
  void sweep_soon();
  void sweep();

  Services& services_;
  ExplorerBudget explorer_budget_{services_};
  std::map<std::string, Classroom> classes_;
  std::vector<Waiter> waiters_;
  std::deque<Ended> ended_;  ///< Their tokens are still good, and must not make the room again.
  Guesses guesses_;
  Timer sweep_;
};

}  // namespace orrery::session
