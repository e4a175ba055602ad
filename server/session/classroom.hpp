#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/session/explorer_budget.hpp"
#include "server/session/quiz.hpp"
#include "server/session/roll.hpp"
#include "server/session/room.hpp"

namespace orrery::session {

class ClassNotices;

/// A class: who is in it, who may do what, and who has control of its room. Its state is the record, the roll
/// and the room's view; connections come and go without changing it.
class Classroom {
 public:
  /// From the hello of `teacher`, who has yet to be admitted.
  Classroom(Services& services, ExplorerBudget& budget, std::string code, const protocol::Hello& hello,
            Viewer& teacher);
  Classroom(const Classroom&) = delete;
  ~Classroom();

  /// These throw protocol::Error, and then admit nobody. `id` is that of a good pass.
  void admit_teacher(Viewer& viewer);
  void admit_pupil(Viewer& viewer, const protocol::Hello& hello, const std::optional<std::string>& id);
  void leave(Viewer& viewer);

  /// Throws protocol::Error.
  void receive(Viewer& viewer, const protocol::ClassMessage& message);
  /// A viewer has been hidden or shown.
  void update_roster();

  const std::string& code() const { return code_; }
  bool has_ended() const { return ended_; }
  /// `never` while anyone is in it.
  double empty_since_s() const { return empty_since_s_; }

 private:
  // classroom.cpp: coming and going.
  void enter(Viewer& viewer);
  void take_pupils_word(Pupil& pupil, const protocol::PupilRecord& record);
  void resume_exploring(Pupil& pupil, const std::string& view_in_hello);
  void see_off(Pupil& pupil);
  void dismiss(Viewer& viewer, const protocol::Error& reason);
  void check_on_pupils();
  void forget_absentees();

  // classroom_messages.cpp: what the members ask for.
  void act(Viewer& sender, const protocol::Hand& hand);
  void act(Viewer& sender, const protocol::Rename& rename);
  void act(Viewer& sender, const protocol::Explore& explore);
  void act(Viewer& sender, const protocol::Pointer& pointer);
  void act(Viewer& sender, const protocol::Control& control);
  void act(Viewer& sender, const protocol::Rules& rules);
  void act(Viewer& sender, const protocol::Recall& recall);
  void act(Viewer& sender, const protocol::Remove& remove);
  void act(Viewer& sender, const protocol::Step& step);
  void act(Viewer& sender, const protocol::End& end);
  void need_teacher(const Viewer& sender, const char* refusal);
  void choose_screen(const std::string& id);
  void bring_back(Pupil& pupil);
  /// To the pupil who has control if that pupil is here; else to `teacher`, or to the newest of the
  /// teacher's.
  void pass_control(Viewer* teacher = nullptr);
  Pupil* steering_pupil();
  int explorer_limit();
  bool may_explore() const { return record_.may_explore || record_.on_task; }

  // classroom_questions.cpp: questions and answers.
  void act(Viewer& sender, const protocol::Ask& ask);
  void act(Viewer& sender, const protocol::GiveAnswer& given);
  void show_question_to(const Pupil& newcomer);
  void show_question_to(Viewer& teacher);
  void report_answers();

  // classroom_reports.cpp: what they are told.
  ClassNotices notices();
  void tell(Pupil& pupil, const ClassNotices& notices);
  void tell(Pupil& pupil);
  void tell_teachers();
  void tell_all();
  void send_roster();
  void point(const Viewer* from, const protocol::Pointer& pointer);
  void send_pointer();
  void show_pointer_to(Viewer& newcomer);

  Services& services_;
  std::string code_;
  protocol::ClassRecord record_;  ///< tell_teachers() copies the view and the lists of pupils into it.
  Room room_;
  Roll roll_;
  std::vector<Viewer*> teachers_;  ///< The oldest first.
  ExplorerBudget::Share explorers_share_;
  bool ended_ = false;
  double empty_since_s_ = never;

  Throttle roster_;
  Bytes roster_told_;
  Bytes teachers_told_;
  int limit_told_ = 0;
  Timer check_;
  Throttle pointing_;
  protocol::Pointer pointer_;
  const Viewer* pointed_by_ = nullptr;
  Quiz quiz_;
  Throttle reports_;
};

/// What a pupil is told on being removed, and on trying to come back.
protocol::Error removed_error();

}  // namespace orrery::session
