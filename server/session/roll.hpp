#pragma once

#include <list>
#include <memory>
#include <string>
#include <unordered_map>

#include "server/session/nicknames.hpp"
#include "server/session/room.hpp"

namespace orrery::session {

/// A pupil's place in a class. It outlasts a connection.
struct Pupil {
  std::string id;
  Nickname name;
  Viewer* viewer = nullptr;  ///< Null while away.
  double left_s = 0;
  /// False when the pupil's page may know more than the room does, as after a restart.
  bool up_to_date = false;
  bool hand_raised = false;
  bool exploring = false;
  std::unique_ptr<Room> exploration;  ///< While exploring and here.
  std::string own_view;               ///< While exploring and away.
  bool slow = false;
  Bytes told;  ///< The last `class` message.
};

/// The pupils of a class, here or away, in the order of joining.
class Roll {
 public:
  Pupil* find(const std::string& id);
  Pupil* find(const Viewer* viewer);
  /// A new one is away since `now_s`, and has no name.
  Pupil& find_or_add(const std::string& id, double now_s);
  /// Of one who is away.
  void erase(Pupil& pupil);

  void arrive(Pupil& pupil, Viewer& viewer);
  void depart(Pupil& pupil, double now_s);
  void rename(Pupil& pupil, const std::string& typed, int number = 1);
  void set_exploring(Pupil& pupil, bool exploring);

  auto begin() { return pupils_.begin(); }
  auto end() { return pupils_.end(); }
  int here() const { return static_cast<int>(by_viewer_.size()); }
  int away() const { return static_cast<int>(pupils_.size()) - here(); }
  /// With those who are away, whose places are kept.
  int explorers() const { return explorers_; }

 private:
  std::list<Pupil> pupils_;
  std::unordered_map<std::string, std::list<Pupil>::iterator> by_id_;
  std::unordered_map<const Viewer*, Pupil*> by_viewer_;
  Nicknames names_;
  int explorers_ = 0;
};

}  // namespace orrery::session
