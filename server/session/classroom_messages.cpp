// What the members of a class ask for.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "server/session/classroom.hpp"
#include "server/session/notices.hpp"

namespace orrery::session {

void Classroom::receive(Viewer& viewer, const protocol::ClassMessage& message) {
  std::visit([&](const auto& one) { act(viewer, one); }, message);
}

void Classroom::need_teacher(const Viewer& sender, const char* refusal) {
  if (roll_.find(&sender) != nullptr) throw protocol::Error("not_teacher", refusal);
}

void Classroom::act(Viewer& sender, const protocol::Hand& hand) {
  Pupil* pupil = roll_.find(&sender);
  if (pupil == nullptr) return;
  pupil->hand_raised = hand.raised;
  tell(*pupil);
  roster_.soon();
}

void Classroom::act(Viewer& sender, const protocol::Rename& rename) {
  Pupil* pupil = roll_.find(&sender);
  if (pupil == nullptr) return;
  roll_.rename(*pupil, rename.name);
  pupil == steering_pupil() ? tell_all() : tell(*pupil);
  roster_.soon();
}

void Classroom::act(Viewer& sender, const protocol::Explore& explore) {
  Pupil* pupil = roll_.find(&sender);
  if (!explore.on) {
    if (pupil != nullptr) bring_back(*pupil);
    return roster_.soon();
  }
  if (pupil == nullptr) throw protocol::Error("explore_refused", "The teacher steers the class's own view.");
  if (pupil->exploring || pupil->id == record_.screen) return;
  if (!may_explore()) throw protocol::Error("explore_refused", "The teacher has not allowed exploring.");
  if (const int limit = explorer_limit(); roll_.explorers() >= limit) {
    ++services_.metrics.refusals;
    throw protocol::Error(
        "explore_refused",
        fmt::format("This server has room for {} explorers in your class, and every place is taken.", limit));
  }
  if (pupil == steering_pupil()) act(sender, protocol::Control{});
  pupil->exploration = std::make_unique<Room>(room_, sender);
  roll_.set_exploring(*pupil, true);
  explorer_limit();  // Other classes may ask next.
  room_.remove(sender);
  tell(*pupil);
  if (pointer_.at) sender.send(pointer_notice({}), "pointer");
  pupil->exploration->add(sender, true);
  roster_.soon();
}

void Classroom::bring_back(Pupil& pupil) {
  roll_.set_exploring(pupil, false);
  if (!pupil.exploration) return;
  pupil.exploration.reset();
  tell(pupil);
  room_.add(*pupil.viewer, false);
  show_pointer_to(*pupil.viewer);
}

int Classroom::explorer_limit() {
  const bool in_use = empty_since_s_ == never;
  const int affordable = explorers_share_.limit({.explorers = roll_.explorers(),
                                                 .animated = in_use && room_.is_animated(),
                                                 .allowed = in_use && may_explore()});
  const int free_sessions = std::max(0, services_.limits.max_sessions - services_.metrics.sessions);
  return std::min(affordable, roll_.explorers() + free_sessions);
}

void Classroom::act(Viewer& sender, const protocol::Pointer& pointer) {
  if (roll_.find(&sender) == nullptr || &sender == room_.controller()) return point(&sender, pointer);
  if (pointer.at)
    throw protocol::Error("not_leader", "Only the teacher, or the pupil who has control, can point.");
}

void Classroom::act(Viewer& sender, const protocol::Control& control) {
  const bool gives_back = !control.to && steering_pupil() != nullptr && &sender == room_.controller();
  if (!gives_back) need_teacher(sender, "Only the teacher can hand control over.");
  Pupil* next = control.to ? roll_.find(*control.to) : nullptr;
  if (control.to && (next == nullptr || next->viewer == nullptr))
    throw protocol::Error("not_in_class", "That pupil is no longer in the class.");
  record_.controller = control.to.value_or("");
  if (next != nullptr) {
    ++record_.orders.handovers;
    next->hand_raised = false;
    bring_back(*next);
  }
  pass_control(gives_back ? nullptr : &sender);
}

Pupil* Classroom::steering_pupil() {
  Pupil* pupil = roll_.find(record_.controller);
  return pupil != nullptr && pupil->viewer != nullptr ? pupil : nullptr;
}

void Classroom::pass_control(Viewer* teacher) {
  if (teacher == nullptr && !teachers_.empty()) teacher = teachers_.back();
  const Pupil* pupil = steering_pupil();
  Viewer* next = pupil != nullptr ? pupil->viewer : teacher;
  if (next != room_.controller()) point(nullptr, {});
  room_.hand_to(next);
  tell_all();
  roster_.soon();
}

void Classroom::choose_screen(const std::string& id) {
  Pupil* next = id.empty() ? nullptr : roll_.find(id);
  if (!id.empty() && (next == nullptr || next->viewer == nullptr))
    throw protocol::Error("not_in_class", "That screen is no longer in the class.");
  record_.screen = id;
  if (next != nullptr) bring_back(*next);
  room_.set_screen(next != nullptr ? next->viewer : nullptr);
}

void Classroom::act(Viewer& sender, const protocol::Rules& rules) {
  need_teacher(sender, "Only the teacher can change the rules.");
  if (rules.screen) choose_screen(*rules.screen);
  record_.locked = rules.locked.value_or(record_.locked);
  const bool forbids = record_.may_explore && rules.may_explore == false;
  record_.may_explore = rules.may_explore.value_or(record_.may_explore);
  forbids ? act(sender, protocol::Recall{}) : tell_all();
  roster_.now();
}

void Classroom::act(Viewer& sender, const protocol::Recall& /*recall*/) {
  need_teacher(sender, "Only the teacher can call everyone back.");
  ++record_.orders.recalls;
  for (Pupil& pupil : roll_) bring_back(pupil);
  tell_all();
  roster_.soon();
}

void Classroom::act(Viewer& sender, const protocol::Remove& remove) {
  need_teacher(sender, "Only the teacher can remove a pupil.");
  std::erase(record_.removed, remove.id);
  if (record_.removed.size() == protocol::max_removals) record_.removed.erase(record_.removed.begin());
  record_.removed.push_back(remove.id);
  if (record_.controller == remove.id) record_.controller.clear();
  quiz_.forget(remove.id);
  if (Pupil* pupil = roll_.find(remove.id)) {
    if (pupil->viewer != nullptr) dismiss(*pupil->viewer, removed_error());
    roll_.erase(*pupil);
  }
  roster_.now();
}

void Classroom::act(Viewer& sender, const protocol::Step& step) {
  need_teacher(sender, "Only the teacher can set the caption.");
  if (step.view) {
    if (!record_.controller.empty() || &sender != room_.controller()) act(sender, protocol::Control{});
    // It throws if the link does not open, and then the caption stays with its picture.
    room_.steer(sender, {.action = *step.view});
  }
  const protocol::Caption& caption = step.caption;
  const bool clears = caption.text.empty() && caption.title.empty() && caption.lesson.empty();
  record_.caption = clears ? std::nullopt : std::optional(caption);
  act(sender, step.ask);
  tell_all();
  roster_.now();
}

void Classroom::act(Viewer& sender, const protocol::End& /*end*/) {
  need_teacher(sender, "Only the teacher can end the class.");
  ended_ = true;
  const protocol::Error ended("class_ended", "The teacher has ended this class.");
  for (Viewer* teacher : teachers_) teacher->refuse(ended);
  for (const Pupil& pupil : roll_) {
    if (pupil.viewer != nullptr) pupil.viewer->refuse(ended);
  }
}

}  // namespace orrery::session
