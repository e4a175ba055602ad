#include "server/session/roll.hpp"

#include <utility>

namespace orrery::session {

Pupil* Roll::find(const std::string& id) {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : &*found->second;
}

Pupil* Roll::find(const Viewer* viewer) {
  const auto found = by_viewer_.find(viewer);
  return found == by_viewer_.end() ? nullptr : found->second;
}

Pupil& Roll::find_or_add(const std::string& id, double now_s) {
  if (Pupil* known = find(id)) return *known;
  by_id_[id] = pupils_.insert(pupils_.end(), Pupil{.id = id, .left_s = now_s});
  return pupils_.back();
}

void Roll::erase(Pupil& pupil) {
  set_exploring(pupil, false);
  if (!pupil.name.shown.empty()) names_.give_back(pupil.name);
  pupils_.erase(by_id_.extract(pupil.id).mapped());
}

void Roll::arrive(Pupil& pupil, Viewer& viewer) {
  pupil.viewer = &viewer;
  by_viewer_[&viewer] = &pupil;
}

void Roll::depart(Pupil& pupil, double now_s) {
  by_viewer_.erase(std::exchange(pupil.viewer, nullptr));
  pupil.left_s = now_s;
  pupil.slow = false;
  pupil.told.reset();
}

void Roll::rename(Pupil& pupil, const std::string& typed, int number) {
  if (!pupil.name.shown.empty()) {
    if (typed == pupil.name.typed) return;
    names_.give_back(pupil.name);
  }
  pupil.name = names_.take(typed, number);
}

void Roll::set_exploring(Pupil& pupil, bool exploring) {
  if (std::exchange(pupil.exploring, exploring) == exploring) return;
  explorers_ += exploring ? 1 : -1;
  pupil.own_view.clear();
}

}  // namespace orrery::session
