// What a room tells its viewers besides frames, and when.
#include <algorithm>
#include <utility>

#include "server/session/notices.hpp"
#include "server/session/room.hpp"

namespace orrery::session {
namespace {

constexpr double controller_state_interval_s = 0.5;
constexpr double longest_without_state_s = 2;

}  // namespace

void Room::tell_of_drift() {
  if (state_timer_.is_set()) return;
  state_timer_.set(std::max(advanced_s_, controller_told_s_ + controller_state_interval_s));
}

void Room::unsettle(double wait_s) {
  unsettled_since_s_ = std::min(unsettled_since_s_, advanced_s_);
  state_timer_.set(std::min(advanced_s_ + wait_s, unsettled_since_s_ + longest_without_state_s));
}

void Room::settle() {
  // A held key keeps frames coming, so a controller who has acknowledged none for this long has gone.
  constexpr double keys_lapse_s = 1;
  advance();
  if (opened_.view->in_transit()) {
    const Viewer* steerer = controller();
    if (steerer != nullptr && steerer->congestion.in_flight() > 0 &&
        advanced_s_ > std::max(steerer->congestion.silent_since_s(), touched_s_) + keys_lapse_s) {
      release_keys();
      schedule();
    }
    if (advanced_s_ + Pacer::slack_s < unsettled_since_s_ + longest_without_state_s) {
      return unsettle(Pacer::rest_s);
    }
  }
  announce_status();
  const bool tells_all = std::exchange(unsettled_since_s_, never) < never ||
                         advanced_s_ + Pacer::slack_s >= followers_told_s_ + longest_without_state_s;
  if (opened_.view->in_transit()) unsettle(Pacer::rest_s);
  controller_told_s_ = advanced_s_;
  if (controller() != nullptr)
    controller()->send(state_notice(*opened_.view, broadcast_.viewport(), true), "state");
  if (!tells_all) return;
  followers_told_s_ = advanced_s_;
  followers_state_.reset();
  for (Viewer* viewer : viewers()) {
    if (viewer != controller()) viewer->send(state_for_followers(), "state");
  }
  if (on_settled) on_settled();
}

/// Made once for all who come at one moment.
const Bytes& Room::state_for_followers() {
  constexpr double moment_s = 0.1;
  if (!followers_state_ || advanced_s_ > followers_state_s_ + moment_s) {
    followers_state_ = state_notice(*opened_.view, broadcast_.viewport(), false);
    followers_state_s_ = advanced_s_;
  }
  return followers_state_;
}

std::string Room::link() {
  std::string link;
  guarded([&] {
    advance();
    link = state_link(*opened_.view);
  });
  return link;
}

void Room::send_state(Viewer& viewer) {
  guarded([&] {
    advance();
    viewer.send(&viewer == controller() ? state_notice(*opened_.view, broadcast_.viewport(), true)
                                        : state_for_followers(),
                "state");
  });
}

void Room::send_links(Viewer& viewer) {
  advance();
  viewer.send(links_notice(*opened_.view), "links");
}

Bytes Room::newest_camera() {
  Bytes notice;
  guarded([&] {
    advance();
    notice = camera_notice(opened_.view->viewpoint(broadcast_.viewport()), stamp_);
    if (opened_.view->in_transit()) cameras_.moved(controller());
  });
  return notice;
}

void Room::send_status(Viewer& viewer) {
  for (const std::string_view language : {std::string_view(), viewer.language}) {
    if (!statuses_.contains(language)) statuses_[language] = status_text(*opened_.view, language);
  }
  viewer.send(status_notice(statuses_[viewer.language], services_.clock.unix_s()), "status");
}

void Room::announce_status() {
  std::string status = status_text(*opened_.view);
  if (!statuses_.empty() && status == statuses_.at({})) return;
  statuses_.clear();
  statuses_.emplace(std::string_view(), std::move(status));
  std::map<std::string_view, Bytes> notices;
  for (Viewer* viewer : viewers()) {
    Bytes& notice = notices[viewer->language];
    if (!statuses_.contains(viewer->language))
      statuses_[viewer->language] = status_text(*opened_.view, viewer->language);
    if (!notice) notice = status_notice(statuses_[viewer->language], services_.clock.unix_s());
    viewer->send(notice, "status");
  }
}

void Room::announce(const Bytes& message, std::string_view topic) {
  for (Viewer* viewer : viewers()) viewer->send(message, topic);
}

}  // namespace orrery::session
