#include "server/session/classroom.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "server/session/notices.hpp"

namespace orrery::session {
namespace {

constexpr std::size_t most_teacher_connections = 8;
constexpr double check_interval_s = 2;
/// Control and an explorer's place are things that others may be waiting for.
constexpr double turn_kept_s = 30;
constexpr double absentee_kept_s = 600;

}  // namespace

protocol::Error removed_error() { return {"removed", "The teacher has removed you from this class."}; }

Classroom::Classroom(Services& services, ExplorerBudget& budget, std::string code,
                     const protocol::Hello& hello, Viewer& teacher)
    : services_(services),
      code_(std::move(code)),
      record_(hello.class_record),
      room_(services, RoomKind::lecture, record_.view.empty() ? hello.view : record_.view, teacher),
      explorers_share_(budget),
      roster_(services.timers, services.clock, 0.2, [this] { send_roster(); }),
      check_(services.timers, [this] { check_on_pupils(); }),
      pointing_(services.timers, services.clock, 1.0 / 30, [this] { send_pointer(); }),
      reports_(services.timers, services.clock, 0.1, [this] { report_answers(); }) {
  ++services_.metrics.rooms;
  room_.on_settled = [this] { tell_teachers(); };
  const double now_s = services_.clock.now_s();
  if (!record_.controller.empty()) roll_.find_or_add(record_.controller, now_s);
  for (const std::string& id : record_.hands) roll_.find_or_add(id, now_s).hand_raised = true;
  for (const std::string& id : record_.explorers) {
    roll_.set_exploring(roll_.find_or_add(id, now_s), may_explore() && id != record_.controller);
  }
  check_.set(now_s + check_interval_s);
}

Classroom::~Classroom() {
  for (Viewer* teacher : teachers_) teacher->classroom = nullptr;
  for (const Pupil& pupil : roll_) {
    if (pupil.viewer != nullptr) pupil.viewer->classroom = nullptr;
  }
  --services_.metrics.rooms;
}

void Classroom::enter(Viewer& viewer) {
  viewer.classroom = this;
  empty_since_s_ = never;
}

void Classroom::admit_teacher(Viewer& viewer) {
  // The oldest goes: after a loss of Wi-Fi it is most likely dead.
  if (teachers_.size() == most_teacher_connections) {
    dismiss(*teachers_.front(), {"replaced", "You have opened this class elsewhere."});
  }
  enter(viewer);
  teachers_.push_back(&viewer);
  teachers_told_.reset();
  tell_all();
  room_.add(viewer, steering_pupil() == nullptr);
  show_pointer_to(viewer);
  roster_told_.reset();
  roster_.now();
  show_question_to(viewer);
}

void Classroom::admit_pupil(Viewer& viewer, const protocol::Hello& hello,
                            const std::optional<std::string>& id) {
  if (id && std::ranges::count(record_.removed, *id) > 0) throw removed_error();
  if (!id && record_.locked) throw protocol::Error("room_locked", "The teacher has locked this class.");
  if (Pupil* earlier = id ? roll_.find(*id) : nullptr; earlier != nullptr && earlier->viewer != nullptr) {
    earlier->viewer->refuse({"replaced", "You have joined this class again elsewhere."});
    see_off(*earlier);
  } else if (roll_.here() >= services_.limits.max_room_size) {
    ++services_.metrics.refusals;
    throw protocol::Error("room_full",
                          fmt::format("This class is full, with {} pupils.", services_.limits.max_room_size));
  }

  Pupil& pupil = roll_.find_or_add(id ? *id : random_hex(6), services_.clock.now_s());
  const bool knows_better = !std::exchange(pupil.up_to_date, true) && id && hello.pupil_record;
  if (knows_better) take_pupils_word(pupil, *hello.pupil_record);
  roll_.rename(pupil, hello.name,
               knows_better && hello.pupil_record->name == hello.name ? hello.pupil_record->number : 1);
  enter(viewer);
  roll_.arrive(pupil, viewer);
  viewer.send(pass_notice(services_.signer.pass(code_, pupil.id, services_.clock.unix_s()), pupil.id),
              "pass");
  if (pupil.exploring) resume_exploring(pupil, hello.view);
  tell(pupil);
  if (pupil.exploration) {
    pupil.exploration->add(viewer, true);
  } else {
    room_.add(viewer, false);
    if (pupil.id == record_.screen) room_.set_screen(&viewer);
    if (pupil.id == record_.controller) pass_control();
    show_pointer_to(viewer);
  }
  show_question_to(pupil);
  roster_.soon();
}

/// A pupil may have acted while the teacher was away, so that the teacher's record lacks it.
void Classroom::take_pupils_word(Pupil& pupil, const protocol::PupilRecord& record) {
  if (pupil.id == record_.controller) {
    if (record.orders.handovers < record_.orders.handovers) return;
    if (!record.control) record_.controller.clear();
  }
  pupil.hand_raised = record.hand_raised;
  const bool is_free = may_explore() && record.orders.recalls >= record_.orders.recalls &&
                       pupil.id != record_.controller &&
                       (pupil.exploring || roll_.explorers() < explorer_limit());
  roll_.set_exploring(pupil, record.exploring && is_free);
}

void Classroom::resume_exploring(Pupil& pupil, const std::string& view_in_hello) {
  if (services_.metrics.sessions >= services_.limits.max_sessions) return roll_.set_exploring(pupil, false);
  pupil.exploration =
      std::make_unique<Room>(room_, *pupil.viewer, pupil.own_view.empty() ? view_in_hello : pupil.own_view);
}

void Classroom::see_off(Pupil& pupil) {
  Viewer& viewer = *pupil.viewer;
  if (pupil.exploration) {
    pupil.own_view = pupil.exploration->link();
    pupil.exploration.reset();
  } else {
    room_.remove(viewer);
  }
  roll_.depart(pupil, services_.clock.now_s());
  viewer.classroom = nullptr;
  if (pointed_by_ == &viewer) point(nullptr, {});
}

void Classroom::leave(Viewer& viewer) {
  const bool had_control = &viewer == room_.controller();
  if (Pupil* pupil = roll_.find(&viewer)) {
    see_off(*pupil);
  } else {
    room_.remove(viewer);
    std::erase(teachers_, &viewer);
    viewer.classroom = nullptr;
    if (pointed_by_ == &viewer) point(nullptr, {});
    if (!had_control) tell_all();
  }
  if (teachers_.empty() && roll_.here() == 0) empty_since_s_ = services_.clock.now_s();
  if (had_control) pass_control();
  roster_.soon();
}

void Classroom::dismiss(Viewer& viewer, const protocol::Error& reason) {
  viewer.refuse(reason);
  leave(viewer);
}

void Classroom::check_on_pupils() {
  const double now_s = services_.clock.now_s();
  forget_absentees();
  bool changed = explorer_limit() != limit_told_;
  for (Pupil& pupil : roll_) {
    if (pupil.viewer == nullptr) continue;
    const Viewer& viewer = *pupil.viewer;
    const bool stalled =
        viewer.congestion.in_flight() > 0 && now_s > viewer.congestion.silent_since_s() + check_interval_s;
    const bool slow = viewer.visible && (stalled || viewer.reception.straggles());
    changed |= std::exchange(pupil.slow, slow) != slow;
  }
  if (changed) roster_.soon();
  check_.set(now_s + check_interval_s);
}

void Classroom::forget_absentees() {
  const double now_s = services_.clock.now_s();
  bool changed = false;
  for (auto next = roll_.begin(); next != roll_.end();) {
    Pupil& pupil = *next++;
    if (pupil.viewer != nullptr) continue;
    const bool forgotten =
        now_s > pupil.left_s + absentee_kept_s || roll_.away() > services_.limits.max_room_size;
    if (!forgotten && now_s <= pupil.left_s + turn_kept_s) continue;
    changed |= forgotten || pupil.exploring || pupil.id == record_.controller;
    if (pupil.id == record_.controller) record_.controller.clear();
    // The page can still ask for a place, if one is free.
    if (pupil.exploring) pupil.up_to_date = false;
    roll_.set_exploring(pupil, false);
    if (forgotten) roll_.erase(pupil);
  }
  if (changed) roster_.soon();
}

}  // namespace orrery::session
