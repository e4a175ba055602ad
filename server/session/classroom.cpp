#include "server/session/classroom.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "server/session/notices.hpp"

namespace orrery::session {
namespace {

constexpr int most_teacher_connections = 8;
constexpr double check_interval_s = 2;

void need_teacher(bool teacher, std::string_view to) {
  if (!teacher) throw protocol::Error("not_teacher", fmt::format("Only the teacher can {}.", to));
}

protocol::Error removed_error() { return {"removed", "The teacher has removed you from this class."}; }

}  // namespace

Classroom::Classroom(Services& services, std::string code, const protocol::Hello& hello, Viewer& teacher)
    : services_(services),
      code_(std::move(code)),
      settings_(hello.restore),
      room_(services, RoomKind::lecture, hello.view, teacher),
      roster_(services.timers, services.clock, 0.2, [this] { send_roster(); }),
      check_(services.timers, [this] { check_on_pupils(); }),
      pointing_(services.timers, services.clock, 1.0 / 30, [this] { send_pointer(); }) {
  ++services_.figures.rooms;
}

Classroom::~Classroom() {
  for (Member& member : members_) member.viewer->classroom = nullptr;
  --services_.figures.rooms;
}

Classroom::Member* Classroom::member_of(const Viewer* viewer) {
  const auto found = std::ranges::find(members_, viewer, &Member::viewer);
  return found == members_.end() ? nullptr : &*found;
}

Classroom::Member* Classroom::pupil(std::string_view id) {
  const auto found = std::ranges::find_if(
      members_, [&](const Member& member) { return !member.teacher && member.id == id; });
  return found == members_.end() ? nullptr : &*found;
}

Classroom::Member* Classroom::newest_teacher() {
  const auto found = std::find_if(members_.rbegin(), members_.rend(), std::mem_fn(&Member::teacher));
  return found == members_.rend() ? nullptr : &*found;
}

Classroom::Member& Classroom::enrol(Member member) {
  member.viewer->classroom = this;
  empty_since_s_ = never;
  return members_.emplace_back(std::move(member));
}

void Classroom::admit_teacher(Viewer& viewer) {
  // The oldest goes: after a loss of Wi-Fi it is most likely dead.
  if (teachers_ == most_teacher_connections) {
    dismiss(*std::ranges::find_if(members_, &Member::teacher),
            {"replaced", "You have opened this class elsewhere."});
  }
  const Member* controller = member_of(room_.controller());
  const bool takes_control = controller == nullptr || controller->teacher;
  enrol({.viewer = &viewer, .teacher = true});
  ++teachers_;
  tell_all();
  room_.add(viewer, takes_control);
  roster_told_.reset();
  roster_.now();
  check_.set(services_.clock.now_s() + check_interval_s);
}

void Classroom::admit_pupil(Viewer& viewer, const std::string& name, const std::optional<std::string>& id) {
  if (id && std::ranges::count(settings_.removed, *id) > 0) throw removed_error();
  if (!id && settings_.locked) throw protocol::Error("room_locked", "The teacher has locked this class.");
  if (Member* earlier = id ? pupil(*id) : nullptr) {
    dismiss(*earlier, {"replaced", "You have joined this class again elsewhere."});
  }
  if (std::ssize(members_) - teachers_ >= services_.limits.max_room_size) {
    ++services_.figures.refusals;
    throw protocol::Error("room_full",
                          fmt::format("This class is full, with {} pupils.", services_.limits.max_room_size));
  }
  Member& member =
      enrol({.viewer = &viewer, .id = id ? *id : random_hex(6), .name = name.empty() ? "Pupil" : name});
  viewer.send(pass_notice(services_.signer.pass(code_, member.id, services_.clock.unix_s()), member.id),
              "pass");
  tell(member);
  room_.add(viewer, false);
  roster_.soon();
}

void Classroom::leave(Viewer& viewer) {
  const Member& member = *member_of(&viewer);
  const bool had_control = &viewer == room_.controller();
  const bool was_teacher = member.teacher;
  if (!member.exploration) room_.remove(viewer);
  members_.remove_if([&](const Member& one) { return one.viewer == &viewer; });
  viewer.classroom = nullptr;
  if (was_teacher) --teachers_;
  if (members_.empty()) empty_since_s_ = services_.clock.now_s();

  if (pointed_by_ == &viewer) point(nullptr, {});
  if (had_control) hand_to(newest_teacher());
  if (was_teacher) tell_all();
  roster_.soon();
}

void Classroom::dismiss(Member& member, const protocol::Error& reason) {
  member.viewer->refuse(reason);
  leave(*member.viewer);
}

void Classroom::receive(Viewer& viewer, const protocol::ClassMessage& message) {
  std::visit([&](const auto& one) { act(*member_of(&viewer), one); }, message);
}

void Classroom::act(Member& member, const protocol::Hand& hand) {
  member.hand_raised = hand.raised && !member.teacher;
  tell(member);
  roster_.soon();
}

void Classroom::act(Member& member, const protocol::Explore& explore) {
  if (!explore.on) return bring_back(member);
  if (member.exploration) return;
  if (member.teacher) throw protocol::Error("explore_refused", "The teacher steers the class's own view.");
  if (!settings_.may_explore)
    throw protocol::Error("explore_refused", "The teacher has not allowed exploring.");
  if (const int limit = explorer_limit(); explorers() >= limit) {
    ++services_.figures.refusals;
    throw protocol::Error(
        "explore_refused",
        fmt::format("This server has room for {} explorers, and every place is taken.", limit));
  }
  Viewer& viewer = *member.viewer;
  if (&viewer == room_.controller()) hand_to(newest_teacher());
  member.exploration = std::make_unique<Room>(room_, viewer);
  room_.remove(viewer);
  tell(member);
  if (pointer_.at) viewer.send(pointer_notice({}), "pointer");
  member.exploration->add(viewer, true);
  roster_.soon();
}

void Classroom::bring_back(Member& member, bool in_control) {
  if (!member.exploration) return;
  member.exploration.reset();
  tell(member);
  room_.add(*member.viewer, in_control);
  roster_.soon();
}

int Classroom::explorers() const {
  return static_cast<int>(
      std::ranges::count_if(members_, [](const Member& member) { return member.exploration != nullptr; }));
}

int Classroom::explorer_limit() {
  constexpr double least_fps = 10;
  constexpr double explorers_to_one_moving = 6;  // They look more than they steer.
  const double moving = 1 / (least_fps * services_.small_frame_s);
  const double affordable = std::max(
      1.0, room_.is_animated() ? moving - Room::explorers_to_a_lecture : moving * explorers_to_one_moving);
  // The teacher is told this number, so it should not flicker.
  if (std::abs(affordable - affordable_) > 0.2 * affordable_) affordable_ = static_cast<int>(affordable);
  const int free_sessions = std::max(0, services_.limits.max_sessions - services_.figures.sessions);
  return std::min(affordable_, explorers() + free_sessions);
}

void Classroom::act(Member& member, const protocol::Pointer& pointer) {
  if (member.teacher || member.viewer == room_.controller()) return point(member.viewer, pointer);
  if (pointer.at)
    throw protocol::Error("not_leader", "Only the teacher, or the pupil who has control, can point.");
}

void Classroom::point(const Viewer* from, const protocol::Pointer& pointer) {
  const bool changes = pointer.at || pointer_.at;
  pointed_by_ = from;
  pointer_ = pointer;
  if (changes) pointing_.soon();
}

void Classroom::send_pointer() {
  const Bytes message = pointer_notice(pointer_);
  for (Viewer* viewer : room_.viewers()) {
    if (viewer != pointed_by_ && (viewer->visible || !pointer_.at)) viewer->send(message, "pointer");
  }
}

void Classroom::act(Member& member, const protocol::Control& control) {
  if (!member.teacher && !control.to && member.viewer == room_.controller()) return hand_to(newest_teacher());
  need_teacher(member.teacher, "hand control over");
  Member* next = control.to ? pupil(*control.to) : &member;
  if (next == nullptr) throw protocol::Error("not_in_class", "That pupil is no longer in the class.");
  hand_to(next);
}

void Classroom::hand_to(Member* member) {
  Viewer* viewer = member != nullptr ? member->viewer : nullptr;
  if (viewer != room_.controller()) point(nullptr, {});
  if (member != nullptr) {
    member->hand_raised = false;
    bring_back(*member, true);
  }
  room_.hand_to(viewer);
  tell_all();
  roster_.soon();
}

void Classroom::act(Member& member, const protocol::Rules& rules) {
  need_teacher(member.teacher, "change the rules");
  settings_.locked = rules.locked.value_or(settings_.locked);
  settings_.may_explore = rules.may_explore.value_or(settings_.may_explore);
  if (!settings_.may_explore) act(member, protocol::Recall{});
  tell_all();
  roster_.now();
}

void Classroom::act(Member& member, const protocol::Recall& /*recall*/) {
  need_teacher(member.teacher, "call everyone back");
  for (Member& one : members_) bring_back(one);
}

void Classroom::act(Member& member, const protocol::Remove& remove) {
  need_teacher(member.teacher, "remove a pupil");
  std::erase(settings_.removed, remove.id);
  if (settings_.removed.size() == protocol::max_removals) settings_.removed.erase(settings_.removed.begin());
  settings_.removed.push_back(remove.id);
  if (Member* removed = pupil(remove.id)) dismiss(*removed, removed_error());
  roster_.now();
}

void Classroom::act(Member& member, const protocol::Caption& caption) {
  need_teacher(member.teacher, "set the caption");
  settings_.caption = caption.text.empty() && caption.title.empty() ? std::nullopt : std::optional(caption);
  tell_all();
  roster_.now();
}

void Classroom::act(Member& member, const protocol::End& /*end*/) {
  need_teacher(member.teacher, "end the class");
  ended_ = true;
  for (Member& one : members_) one.viewer->refuse({"class_ended", "The teacher has ended this class."});
}

void Classroom::tell(Member& member) {
  ClassFacts facts{.code = code_,
                   .settings = settings_,
                   .teacher = member.teacher,
                   .teacher_present = teachers_ > 0,
                   .exploring = member.exploration != nullptr,
                   .hand_raised = member.hand_raised};
  const Member* controller = room_.controller() != nullptr ? member_of(room_.controller()) : nullptr;
  if (controller != nullptr && !controller->teacher) facts.controller = controller->name;
  Bytes message = class_notice(facts);
  if (member.told && *member.told == *message) return;
  member.told = message;
  member.viewer->send(std::move(message), "class");
}

void Classroom::tell_all() {
  for (Member& member : members_) tell(member);
}

void Classroom::send_roster() {
  if (teachers_ == 0) return;
  std::vector<RosterRow> rows;
  for (const Member& member : members_) {
    if (member.teacher) continue;
    rows.push_back({.id = member.id,
                    .name = member.name,
                    .hand_raised = member.hand_raised,
                    .exploring = member.exploration != nullptr,
                    .control = member.viewer == room_.controller(),
                    .visible = member.viewer->visible,
                    .slow = member.slow});
  }
  limit_told_ = explorer_limit();
  Bytes message = roster_notice(rows, limit_told_, settings_);
  if (roster_told_ && *roster_told_ == *message) return;
  roster_told_ = std::move(message);
  for (Member& member : members_) {
    if (member.teacher) member.viewer->send(roster_told_, "roster");
  }
}

void Classroom::check_on_pupils() {
  if (teachers_ == 0) return;
  const double now_s = services_.clock.now_s();
  bool changed = explorer_limit() != limit_told_;
  for (Member& member : members_) {
    const Viewer& viewer = *member.viewer;
    const bool stalled =
        viewer.feed.in_flight() > 0 && now_s > viewer.feed.silent_since_s() + check_interval_s;
    const bool slow = viewer.visible && (stalled || viewer.reception.straggles());
    changed |= std::exchange(member.slow, slow) != slow;
  }
  if (changed) roster_.soon();
  check_.set(now_s + check_interval_s);
}

}  // namespace orrery::session
