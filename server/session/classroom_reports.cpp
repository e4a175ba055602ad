// What the members of a class are told.
#include <utility>

#include "server/session/classroom.hpp"
#include "server/session/notices.hpp"

namespace orrery::session {
namespace {

/// Keeps `message` as `told`, and says whether it differs from the one before.
bool is_news(Bytes& told, Bytes message) {
  if (told && *told == *message) return false;
  told = std::move(message);
  return true;
}

}  // namespace

ClassNotices Classroom::notices() {
  const Pupil* steering = steering_pupil();
  return {code_, record_, !teachers_.empty(), steering != nullptr ? &steering->name.shown : nullptr};
}

void Classroom::tell(Pupil& pupil, const ClassNotices& notices) {
  const protocol::PupilRecord record{.hand_raised = pupil.hand_raised,
                                     .exploring = pupil.exploring,
                                     .control = pupil.id == record_.controller,
                                     .name = pupil.name.typed,
                                     .number = pupil.name.number,
                                     .orders = record_.orders};
  if (is_news(pupil.told, notices.for_pupil(pupil.name.shown, record)))
    pupil.viewer->send(pupil.told, "class");
}

void Classroom::tell(Pupil& pupil) { tell(pupil, notices()); }

void Classroom::tell_teachers() {
  // So that the record fits in a hello, beside the removals and the longest caption.
  constexpr std::size_t most_listed = 200;
  if (teachers_.empty()) return;
  record_.view = room_.link();
  record_.hands.clear();
  record_.explorers.clear();
  for (const Pupil& pupil : roll_) {
    if (pupil.hand_raised && record_.hands.size() < most_listed) record_.hands.push_back(pupil.id);
    if (pupil.exploring && record_.explorers.size() < most_listed) record_.explorers.push_back(pupil.id);
  }
  if (!is_news(teachers_told_, notices().for_teacher(record_))) return;
  for (Viewer* teacher : teachers_) teacher->send(teachers_told_, "class");
}

void Classroom::tell_all() {
  tell_teachers();
  const ClassNotices shared = notices();
  for (Pupil& pupil : roll_) {
    if (pupil.viewer != nullptr) tell(pupil, shared);
  }
}

void Classroom::update_roster() {
  roster_.soon();
  // It was not sent to those who were hidden.
  if (pointer_.at) pointing_.soon();
}

void Classroom::send_roster() {
  if (teachers_.empty()) return;
  tell_teachers();
  std::vector<RosterRow> here;
  std::vector<RosterRow> away;
  for (const Pupil& pupil : roll_) {
    if (pupil.name.shown.empty() || pupil.id == record_.screen) continue;
    (pupil.viewer != nullptr ? here : away)
        .push_back({.id = pupil.id,
                    .name = pupil.name.shown,
                    .hand_raised = pupil.hand_raised,
                    .exploring = pupil.exploring,
                    .control = pupil.id == record_.controller,
                    .visible = pupil.viewer != nullptr && pupil.viewer->visible,
                    .slow = pupil.slow});
  }
  limit_told_ = explorer_limit();
  if (!is_news(roster_told_, roster_notice(here, away, limit_told_, record_))) return;
  for (Viewer* teacher : teachers_) teacher->send(roster_told_, "roster");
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

void Classroom::show_pointer_to(Viewer& newcomer) {
  if (pointer_.at) newcomer.send(pointer_notice(pointer_), "pointer");
}

}  // namespace orrery::session
