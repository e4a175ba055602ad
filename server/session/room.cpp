#include "server/session/room.hpp"

#include <algorithm>
#include <utility>

#include "server/session/notices.hpp"

namespace orrery::session {

Room::Room(Services& services, RoomKind kind, const Viewer& first)
    : services_(services),
      kind_(kind),
      advanced_s_(services.clock.now_s()),
      broadcast_(services, kind != RoomKind::alone),
      pacer_(kind == RoomKind::alone ? 62 : 30),
      frame_timer_(services.timers, [this] { schedule(); }),
      state_timer_(services.timers, [this] { guarded([this] { settle(); }); }),
      state_sent_s_(advanced_s_) {
  ++services_.figures.sessions;
  broadcast_.set_viewport(viewport_for(first));
}

Room::Room(Services& services, RoomKind kind, std::string_view link, Viewer& first)
    : Room(services, kind, first) {
  try {
    opened_ = services_.scenes.open(link.empty() ? services_.scenes.first_link() : link, context());
  } catch (const protocol::Error& error) {
    first.send_error(error);
    opened_ = services_.scenes.open("", context());
  }
}

Room::Room(Room& lecture, Viewer& explorer) : Room(lecture.services_, RoomKind::explorer, explorer) {
  lecture.advance();
  opened_ = {lecture.opened_.scene, lecture.opened_.view->clone()};
  release_keys();
}

Room::~Room() {
  for (Viewer* viewer : viewers()) viewer->room = nullptr;
  services_.queue.forget(*this);
  --services_.figures.sessions;
}

/// For work that no message asked for: a scene's fault must end with its own room.
template <typename Task>
void Room::guarded(const Task& task) {
  try {
    task();
  } catch (const std::exception& fault) {
    fail(fault.what());
  }
}

double Room::weight() const {
  constexpr double explorer_weight = 4;
  if (kind_ == RoomKind::explorer) return explorer_weight;
  return kind_ == RoomKind::lecture && viewers().size() > 1 ? explorer_weight * explorers_to_a_lecture : 1;
}

scene::Context Room::context() const { return {broadcast_.viewport(), services_.clock.unix_s()}; }

picture::Viewport Room::viewport_for(const Viewer& viewer) const {
  if (viewer.full_quality) return full_viewport(viewer.screen, most_pixels);
  return full_viewport(viewer.screen, kind_ == RoomKind::alone ? 2560 * 1440 : 1920 * 1080);
}

void Room::advance() {
  const double now_s = services_.clock.now_s();
  opened_.view->advance(now_s - std::exchange(advanced_s_, now_s), context());
}

void Room::measure_motion() {
  const scene::View& view = *opened_.view;
  pacer_.set_period(view.in_transit() ? 0 : view.seconds_until_moved(broadcast_.viewport()), advanced_s_);
}

void Room::add(Viewer& viewer, bool in_control) {
  viewer.room = this;
  broadcast_.add(viewer);
  viewer.send(scene_notice(*opened_.scene), "scene");
  guarded([&] {
    advance();
    if (status_.empty()) status_ = status_text(*opened_.view);
    viewer.send(status_notice(status_, services_.clock.unix_s()), "status");
    in_control ? hand_to(&viewer) : send_state(viewer);
  });
  broadcast_.catch_up(viewer);
  schedule();
}

void Room::remove(Viewer& viewer) {
  broadcast_.remove(viewer);
  viewer.room = nullptr;
  if (&viewer == controller()) hand_to(nullptr);
  schedule();
}

void Room::hand_to(Viewer* viewer) {
  Viewer* const earlier = controller();
  if (viewer == earlier) return;
  broadcast_.set_controller(viewer);
  guarded([&] {
    if (earlier != nullptr) release_keys();
    if (earlier != nullptr && earlier->room == this) send_state(*earlier);
    if (viewer == nullptr) return;
    send_state(*viewer);
    resized(*viewer);
  });
  schedule();
}

void Room::release_keys() {
  advance();
  opened_.view->apply(protocol::ReleaseKeys{}, context());
  measure_motion();
}

void Room::steer(Viewer& viewer, const protocol::Steering& steering) {
  const auto* input = std::get_if<protocol::Input>(&steering.action);
  if (&viewer != controller()) {
    // A page lets go of its keys, and a pointer leaves it, whether or not it still has control.
    if (input != nullptr && (std::holds_alternative<protocol::ReleaseKeys>(*input) ||
                             std::holds_alternative<protocol::Hover>(*input))) {
      return;
    }
    throw protocol::Error("not_leader", "Someone else has control of this view.");
  }
  if (steering.seq) broadcast_.set_seq(*steering.seq);
  advance();
  if (input != nullptr) {
    apply(viewer, *input);
  } else {
    const auto& request = std::get<protocol::Open>(steering.action);
    open(request.view, request.fly);
  }
  schedule();
}

void Room::apply(Viewer& viewer, const protocol::Input& input) {
  scene::Outcome outcome = opened_.view->apply(input, context());
  if (outcome.reply) viewer.send(std::make_shared<const std::string>(std::move(*outcome.reply)), "reply");
  if (outcome.open) return open(*outcome.open, false);
  if (outcome.changed) changed();
  if (std::holds_alternative<protocol::Hover>(input)) return;

  state_timer_.set(advanced_s_ + Pacer::rest_s);
  // These come in streams, and their frames will look at the status.
  if (std::holds_alternative<protocol::Drag>(input) || std::holds_alternative<protocol::Zoom>(input) ||
      std::holds_alternative<protocol::Pose>(input)) {
    return;
  }
  measure_motion();
  announce_status();
}

void Room::open(std::string_view link, bool fly) {
  scene::Opened opened = services_.scenes.open(link, context());
  const bool same_scene = opened.scene == opened_.scene;
  if (fly && same_scene) opened.view->arrive_from(*opened_.view);
  opened_ = std::move(opened);
  changed();
  if (!opened_.view->in_transit()) pacer_.open();
  measure_motion();
  if (!same_scene) {
    announce(scene_notice(*opened_.scene), "scene");
    status_.clear();
  }
  announce_status();
  state_timer_.set(advanced_s_);
}

void Room::changed() {
  pacer_.change(services_.clock.now_s());
  broadcast_.outdate();
}

void Room::resized(Viewer& viewer) {
  if (&viewer != controller() || viewport_for(viewer) == broadcast_.viewport()) return;
  advance();
  broadcast_.set_viewport(viewport_for(viewer));
  changed();
  schedule();
}

void Room::restart(Viewer& viewer) {
  viewer.reception.has_video = viewer.reception.has_still = false;
  if (&viewer == controller() && !viewer.visible) release_keys();
  acknowledged(viewer);
}

void Room::acknowledged(Viewer& viewer) {
  broadcast_.catch_up(viewer);
  schedule();
}

void Room::schedule() {
  const double now_s = services_.clock.now_s();
  const double at_s = pacer_.next(broadcast_.readiness(), now_s).at_s;
  if (at_s > now_s + Pacer::slack_s) return frame_timer_.set(at_s);
  frame_timer_.set(never);
  asked_for_turn_s_ = std::min(asked_for_turn_s_, now_s);
  services_.queue.request_turn(*this);
}

std::optional<pipeline::Job> Room::take_turn() {
  constexpr double state_interval_s = 2;
  const double asked_s = std::exchange(asked_for_turn_s_, never);
  std::optional<pipeline::Job> job;
  guarded([&] {
    advance();
    measure_motion();
    const Pacer::Next next = pacer_.next(broadcast_.readiness(), advanced_s_);
    if (next.at_s > advanced_s_ + Pacer::slack_s) return;
    if (!next.still) broadcast_.waited(advanced_s_ - asked_s);
    job = pipeline::Job{.view = opened_.view->clone()};
    job->done = [this, order = broadcast_.order(next.still, pacer_.wanted_fps(advanced_s_), *job)](
                    const pipeline::Result& result) { finish(order, result); };
    const bool eager = kind_ == RoomKind::alone && controller() != nullptr && controller()->full_quality;
    pacer_.drawn(next.still, eager, advanced_s_);
    if (pacer_.moves_by_itself() && !state_timer_.is_set() &&
        advanced_s_ > state_sent_s_ + state_interval_s) {
      state_timer_.set(advanced_s_);
    }
  });
  schedule();
  return job;
}

void Room::finish(const Broadcast::Order& order, const pipeline::Result& result) {
  broadcast_.deliver(order, result);
  if (result.error) {
    fail(*result.error);
  } else {
    guarded([this] { announce_status(); });
    failing_ = false;
  }
  schedule();
}

void Room::fail(const std::string& cause) {
  pacer_.give_up(services_.clock.now_s());
  if (std::exchange(failing_, true)) return;
  for (Viewer* viewer : viewers())
    viewer->send_error({"render_failed", "This view cannot be drawn: " + cause});
}

void Room::settle() {
  advance();
  if (opened_.view->in_transit()) return state_timer_.set(advanced_s_ + Pacer::rest_s);
  announce_status();
  state_sent_s_ = advanced_s_;
  Bytes for_followers;
  for (Viewer* viewer : viewers()) {
    if (viewer == controller()) {
      viewer->send(state_notice(*opened_.view, true), "state");
      continue;
    }
    if (!for_followers) for_followers = state_notice(*opened_.view, false);
    viewer->send(for_followers, "state");
  }
}

void Room::send_state(Viewer& viewer) {
  guarded([&] {
    advance();
    viewer.send(state_notice(*opened_.view, &viewer == controller()), "state");
  });
}

void Room::send_links(Viewer& viewer) {
  advance();
  viewer.send(links_notice(*opened_.view), "links");
}

void Room::announce_status() {
  std::string status = status_text(*opened_.view);
  if (status == status_) return;
  status_ = std::move(status);
  announce(status_notice(status_, services_.clock.unix_s()), "status");
}

void Room::announce(const Bytes& message, std::string_view topic) {
  for (Viewer* viewer : viewers()) viewer->send(message, topic);
}

}  // namespace orrery::session
