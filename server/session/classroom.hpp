#pragma once

#include <list>
#include <memory>
#include <string>

#include "server/session/room.hpp"

namespace orrery::session {

/// A class: who is in it, who may do what, and who has control of its room.
class Classroom {
 public:
  /// From the hello of `teacher`, who has yet to be admitted.
  Classroom(Services& services, std::string code, const protocol::Hello& hello, Viewer& teacher);
  Classroom(const Classroom&) = delete;
  ~Classroom();

  /// These throw protocol::Error, and then admit nobody. `id` is that of a good pass.
  void admit_teacher(Viewer& viewer);
  void admit_pupil(Viewer& viewer, const std::string& name, const std::optional<std::string>& id);
  void leave(Viewer& viewer);

  /// Throws protocol::Error.
  void receive(Viewer& viewer, const protocol::ClassMessage& message);
  /// Something that the roster shows may have changed.
  void update_roster() { roster_.soon(); }

  const std::string& code() const { return code_; }
  bool has_ended() const { return ended_; }
  /// `never` while anyone is in it.
  double empty_since_s() const { return empty_since_s_; }

 private:
  struct Member {
    Viewer* viewer = nullptr;
    bool teacher = false;
    std::string id;
    std::string name;
    bool hand_raised = false;
    bool slow = false;
    std::unique_ptr<Room> exploration;
    Bytes told;  ///< The last `class` message.
  };

  void act(Member& member, const protocol::Hand& hand);
  void act(Member& member, const protocol::Explore& explore);
  void act(Member& member, const protocol::Pointer& pointer);
  void act(Member& member, const protocol::Control& control);
  void act(Member& member, const protocol::Rules& rules);
  void act(Member& member, const protocol::Recall& recall);
  void act(Member& member, const protocol::Remove& remove);
  void act(Member& member, const protocol::Caption& caption);
  void act(Member& member, const protocol::End& end);

  Member& enrol(Member member);
  Member* member_of(const Viewer* viewer);
  Member* pupil(std::string_view id);
  Member* newest_teacher();
  void dismiss(Member& member, const protocol::Error& reason);
  void bring_back(Member& member, bool in_control = false);
  void hand_to(Member* member);
  int explorers() const;
  int explorer_limit();

  void tell(Member& member);
  void tell_all();
  void send_roster();
  void send_pointer();
  void point(const Viewer* from, const protocol::Pointer& pointer);
  void check_on_pupils();

  Services& services_;
  std::string code_;
  protocol::ClassSettings settings_;
  Room room_;
  std::list<Member> members_;  ///< In the order of joining.
  int teachers_ = 0;
  int affordable_ = 0;  ///< Explorers.
  bool ended_ = false;
  double empty_since_s_ = never;

  Throttle roster_;
  Bytes roster_told_;
  int limit_told_ = 0;
  Timer check_;
  Throttle pointing_;
  protocol::Pointer pointer_;
  const Viewer* pointed_by_ = nullptr;
};

}  // namespace orrery::session
