#include "server/session/room.hpp"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "server/logging/log.hpp"
#include "server/session/notices.hpp"
#include "server/session/preparation.hpp"

namespace orrery::session {

Room::Room(Services& services, RoomKind kind, const Viewer& first)
    : services_(services),
      kind_(kind),
      advanced_s_(services.clock.now_s()),
      stamp_{.moment = ++services.stamps, .cut = services.stamps},
      shaper_(&first),
      broadcast_(services, kind != RoomKind::alone),
      pacer_(kind == RoomKind::alone ? 62 : 30),
      cameras_(services, viewers(), [this] { return newest_camera(); }),
      frame_timer_(services.timers, [this] { schedule(); }),
      state_timer_(services.timers, [this] { guarded([this] { settle(); }); }),
      idle_(services.idle_stills, [this] { schedule(); }),
      controller_told_s_(advanced_s_),
      followers_told_s_(advanced_s_) {
  ++services_.metrics.sessions;
  broadcast_.set_viewport(viewport_for(first));
}

Room::Room(Services& services, RoomKind kind, std::string_view link, Viewer& first)
    : Room(services, kind, first) {
  try {
    opened_ = open_prepared(first, link.empty() ? services_.scenes.first_link() : link, first.link_defaults);
  } catch (const protocol::Error& error) {
    first.send_error(error);
    opened_ = services_.scenes.open("", context());
  }
}

Room::Room(Room& lecture, Viewer& explorer, std::string_view link)
    : Room(lecture.services_, RoomKind::explorer, explorer) {
  lecture_ = &lecture;
  lecture.advance();
  opened_ = {lecture.opened_.scene, lecture.opened_.view->clone()};
  scene_notice_ = lecture.scene_notice_;
  if (link.empty()) {
    if (broadcast_.take_still_of(lecture.broadcast_, explorer, stamp_.cut)) pacer_ = lecture.pacer_;
  } else {
    try {
      opened_ = opened_for(explorer, link);
      scene_notice_.reset();
    } catch (const protocol::Error& error) {
      explorer.send_error(error);
    }
  }
  release_keys();
}

Room::~Room() {
  for (Viewer* viewer : viewers()) viewer->room = nullptr;
  services_.queue.forget(*this);
  --services_.metrics.sessions;
}

double Room::weight() const {
  constexpr double explorer_weight = 4;
  if (kind_ == RoomKind::explorer) return explorer_weight;
  return kind_ == RoomKind::lecture && viewers().size() > 1 ? explorer_weight * explorers_to_a_lecture : 1;
}

scene::Context Room::context() const {
  return {.viewport = broadcast_.viewport(),
          .unix_s = services_.clock.unix_s(),
          .fits_subject = true,
          .shown = shown_};
}

bool Room::shows(std::string_view document) const {
  const std::vector<std::string> documents = opened_.view->documents();
  return std::ranges::find(documents, document) != documents.end();
}

picture::Viewport Room::viewport_for(const Viewer& viewer) const {
  const double wanted_pixels = viewer.full_quality        ? most_pixels
                               : kind_ == RoomKind::alone ? 2560 * 1440
                                                          : 1920 * 1080;
  picture::Viewport viewport = full_viewport(viewer.screen, wanted_pixels);
  viewport.language = viewer.language;
  return viewport;
}

void Room::advance() {
  const double now_s = services_.clock.now_s();
  opened_.view->advance(now_s - std::exchange(advanced_s_, now_s), context());
  stamp_.moment = ++services_.stamps;
}

void Room::cut() { stamp_.cut = ++services_.stamps; }

void Room::measure_motion() {
  const scene::View& view = *opened_.view;
  pacer_.set_period(view.in_transit() ? 0 : view.seconds_until_moved(broadcast_.viewport()), advanced_s_);
}

void Room::add(Viewer& viewer, bool in_control) {
  viewer.room = this;
  broadcast_.add(viewer);
  if (!scene_notice_) scene_notice_ = scene_notice(*opened_.scene);
  viewer.send(scene_notice_, "scene");
  guarded([&] {
    advance();
    send_status(viewer);
    in_control ? hand_to(&viewer) : send_state(viewer);
    if (viewer.features.camera)
      viewer.send(camera_notice(opened_.view->viewpoint(broadcast_.viewport()), stamp_), "camera");
  });
  if (broadcast_.has_still_only_for_others(viewer)) pacer_.open();
  broadcast_.catch_up(viewer);
  schedule();
}

void Room::remove(Viewer& viewer) {
  broadcast_.remove(viewer);
  viewer.room = nullptr;
  cameras_.forget(viewer);
  if (&viewer == shaper_) shaper_ = nullptr;
  if (&viewer == screen_) screen_ = nullptr;
  if (&viewer == controller()) hand_to(nullptr);
  schedule();
}

void Room::hand_to(Viewer* viewer) {
  Viewer* const earlier = controller();
  if (viewer == earlier) return;
  broadcast_.set_controller(viewer);
  stamp_.seq = 0;
  revisable_.reset();
  guarded([&] {
    if (earlier != nullptr) release_keys();
    if (earlier != nullptr && earlier->room == this) send_state(*earlier);
    if (viewer == nullptr) return;
    send_state(*viewer);
    resized(*viewer);
  });
  schedule();
}

void Room::set_screen(Viewer* viewer) {
  if (std::exchange(screen_, viewer) == viewer) return;
  shaper_ = nullptr;
  if (Viewer* next = viewer != nullptr ? viewer : controller()) guarded([&] { resized(*next); });
}

void Room::release_keys() {
  advance();
  opened_.view->apply(protocol::ReleaseKeys{}, context());
  measure_motion();
}

void Room::steer(Viewer& viewer, const protocol::SteeringMessage& steering) {
  const auto* input = std::get_if<protocol::Input>(&steering.action);
  if (&viewer != controller()) {
    // A page lets go of its keys, and a pointer leaves it, whether or not it still has control.
    if (input != nullptr && (std::holds_alternative<protocol::ReleaseKeys>(*input) ||
                             std::holds_alternative<protocol::Hover>(*input))) {
      return;
    }
    throw protocol::Error("not_leader", "Someone else has control of this view.");
  }
  touched();
  followers_state_.reset();
  if (steering.seq) stamp_.seq = *steering.seq;
  advance();
  if (input != nullptr) {
    apply(viewer, *input);
  } else {
    const auto& request = std::get<protocol::Open>(steering.action);
    open(viewer, request.view, request.fly);
  }
  if (input == nullptr || !std::holds_alternative<protocol::Hover>(*input)) cameras_.moved(controller());
  schedule();
}

void Room::apply(Viewer& viewer, const protocol::Input& input) {
  const bool was_in_transit = opened_.view->in_transit();
  scene::Outcome outcome = opened_.view->apply(input, context());
  if (outcome.reply) viewer.send(std::make_shared<const std::string>(std::move(*outcome.reply)), "reply");
  if (outcome.open) return open(viewer, *outcome.open, false);
  if (outcome.changed) changed();
  if (std::holds_alternative<protocol::Hover>(input)) return;

  unsettle(Pacer::rest_s);
  // These come in streams, and their frames will look at the status.
  if (std::holds_alternative<protocol::Drag>(input) || std::holds_alternative<protocol::Zoom>(input) ||
      std::holds_alternative<protocol::Pose>(input)) {
    return revise_last_order();
  }
  if (outcome.changed && !was_in_transit && !opened_.view->in_transit()) cut();
  measure_motion();
  announce_status();
}

/// A job waits while the renderer finishes the one before, and need not show older input for that.
void Room::revise_last_order() {
  if (!revisable_ || !services_.queue.revise(*this, *opened_.view)) return revisable_.reset();
  *revisable_ = stamp_;
  pacer_.caught_up();
}

scene::Opened Room::open_prepared(const Viewer& viewer, std::string_view link,
                                  const protocol::Link::Fields& defaults) const {
  scene::Opened opened =
      viewer.prepared != nullptr ? viewer.prepared->take(link, broadcast_.viewport()) : scene::Opened{};
  return opened.view ? std::move(opened) : open_link(services_.scenes, link, defaults, context());
}

scene::Opened Room::opened_for(const Viewer& viewer, std::string_view link) const {
  scene::Opened opened = open_prepared(viewer, link);
  const auto is_shown = [&](const std::string& document) {
    return shows(document) || (lecture_ != nullptr && lecture_->shows(document));
  };
  if (viewer.guest && !std::ranges::all_of(opened.view->documents(), is_shown)) {
    throw protocol::Error("not_shown_in_class", "Only the teacher can open that city.");
  }
  return opened;
}

/// A class in a dome is still there at the next step of its lesson.
void Room::keep_dome(scene::Opened& next) {
  const auto has_dome = [](const scene::Opened& opened) {
    return std::ranges::count(opened.scene->commands(), "dome", &scene::CommandRow::id) > 0;
  };
  if (has_dome(opened_)) {
    const nlohmann::json status = opened_.view->status();
    dome_tilt_deg_ =
        status.contains("tiltDeg") ? std::optional(status["tiltDeg"].get<double>()) : std::nullopt;
  }
  if (dome_tilt_deg_ && has_dome(next))
    next.view->apply(protocol::Command{"dome", *dome_tilt_deg_}, context());
}

void Room::open(const Viewer& viewer, std::string_view link, bool fly) {
  scene::Opened opened = opened_for(viewer, link);
  if (kind_ == RoomKind::lecture) keep_dome(opened);
  const bool same_scene = opened.scene == opened_.scene;
  if (fly && same_scene) opened.view->arrive_from(*opened_.view);
  opened_ = std::move(opened);
  ++openings_;
  shown_.reset();
  changed();
  revisable_.reset();
  if (!opened_.view->in_transit()) {
    pacer_.open();
    cut();
  }
  measure_motion();
  if (!same_scene) {
    scene_notice_ = scene_notice(*opened_.scene);
    announce(scene_notice_, "scene");
    statuses_.clear();
  }
  announce_status();
  unsettle(0);
}

void Room::changed() {
  pacer_.change(services_.clock.now_s());
  broadcast_.outdate();
}

void Room::touched() {
  touched_s_ = services_.clock.now_s();
  idle_.leave();
}

/// A viewer who can fit any picture to its screen leaves the picture to a screen that it suits better.
bool Room::may_reshape(const Viewer& viewer) const {
  if (screen_ != nullptr && (controller() == nullptr || controller()->features.camera))
    return &viewer == screen_;
  if (&viewer != controller())
    return &viewer == shaper_ && controller() != nullptr && controller()->features.camera;
  if (&viewer == shaper_ || !viewer.features.camera) return true;
  const picture::Viewport& picture = broadcast_.viewport();
  const auto size_of = [&](const Viewer* one) {
    return one->screen.width * one->screen.height / (picture.width * picture.height);
  };
  const auto suits = [&](const Viewer* one) {
    const double stretch = one->screen.width / one->screen.height * picture.height / picture.width;
    return size_of(one) > 0.75 && stretch > 0.8 && stretch < 1.25;
  };
  const bool turns_it_upright = viewer.screen.width < viewer.screen.height && picture.width > picture.height;
  return suits(&viewer) || (size_of(&viewer) > 1.5 && !turns_it_upright) ||
         std::ranges::none_of(viewers(), suits);
}

void Room::changed_language(Viewer& viewer) {
  guarded([&] { send_status(viewer); });
  restart(viewer);
}

void Room::resized(Viewer& viewer) {
  if (!may_reshape(viewer)) return;
  shaper_ = &viewer;
  if (viewport_for(viewer) == broadcast_.viewport()) return;
  cut();
  revisable_.reset();
  advance();
  broadcast_.set_viewport(viewport_for(viewer));
  changed();
  if (viewers().size() > 1) unsettle(Pacer::rest_s);
  schedule();
}

void Room::restart(Viewer& viewer) {
  viewer.reception.has_video = viewer.reception.has_still = false;
  touched();
  if (&viewer == controller() && !viewer.visible) release_keys();
  acknowledged(viewer);
}

void Room::acknowledged(Viewer& viewer) {
  broadcast_.catch_up(viewer);
  schedule();
}

Pacer::Next Room::next_frame() {
  constexpr double untouched_after_s = 60;
  const double now_s = services_.clock.now_s();
  Pacer::Next next = pacer_.next(broadcast_.readiness(), now_s);
  const bool is_idle = next.refreshes && kind_ != RoomKind::lecture && now_s > touched_s_ + untouched_after_s;
  if (is_idle && next.at_s <= now_s + Pacer::slack_s && !idle_.may_draw()) next.at_s = never;
  return next;
}

void Room::schedule() {
  const double now_s = services_.clock.now_s();
  const Pacer::Next next = next_frame();
  if (next.at_s > now_s + Pacer::slack_s) return frame_timer_.set(next.at_s);
  frame_timer_.set(never);
  refining_ = next.still && !pacer_.is_opening();
  asked_for_turn_s_ = refining_ ? never : std::min(asked_for_turn_s_, now_s);
  services_.queue.request_turn(*this);
}

std::optional<pipeline::Job> Room::take_turn() {
  const double asked_s = std::exchange(asked_for_turn_s_, never);
  std::optional<pipeline::Job> job;
  guarded([&] {
    const bool was_moving = pacer_.moves_by_itself();
    advance();
    measure_motion();
    if (was_moving && !pacer_.moves_by_itself() && !state_timer_.is_set()) unsettle(0);
    const Pacer::Next next = next_frame();
    if (next.at_s > advanced_s_ + Pacer::slack_s) return;
    const bool is_first = pacer_.is_opening();
    job = order(next, advanced_s_ - asked_s);
    if (pacer_.moves_by_itself() && !is_first) tell_of_drift();
  });
  schedule();
  return job;
}

pipeline::Job Room::order(const Pacer::Next& next, double waited_s) {
  // In a crowd a still would come late, and hold up others who have no picture yet.
  const int rivals = services_.queue.rivals_of(*this);
  const bool crowded = waited_s > 0.2 || rivals * pixels_of(broadcast_.viewport()) > 1.5e6;
  const bool full_quality = controller() != nullptr && controller()->full_quality;
  const bool preview = pacer_.is_opening() && crowded && !full_quality;
  if (!next.still || preview) broadcast_.waited(waited_s, rivals);

  // A page that warps without a GPU has no use for more, and needs its processor for that.
  auto warp_pixels =
      viewers().size() == 1 && !full_quality ? viewers().front()->screen.warp_pixels : std::nullopt;
  if (warp_pixels && !opened_.view->viewpoint(broadcast_.viewport()).warps) warp_pixels.reset();
  // The other is as fast as a 120 Hz screen sends its input.
  pacer_.set_steered_fps(warp_pixels                                ? std::optional(20.0)
                         : kind_ == RoomKind::alone && full_quality ? std::optional(124.0)
                                                                    : std::nullopt);
  broadcast_.limit_motion_to(warp_pixels && pacer_.is_steered(advanced_s_) ? *warp_pixels : most_pixels);

  pipeline::Job job{.view = opened_.view->clone()};
  const Broadcast::Order order = preview ? broadcast_.order_preview(job)
                                         : broadcast_.order(next.still, pacer_.wanted_fps(advanced_s_), job);
  job.keeps_picture = true;
  const auto stamp = std::make_shared<Stamp>(stamp_);
  revisable_ = order.still || order.preview ? nullptr : stamp;
  job.done = [this, order, stamp, scene = opened_.scene,
              opening = openings_](const pipeline::Result& result) {
    if (opening == openings_ && result.picture) shown_ = result.picture;
    finish(order, result, *scene, *stamp);
  };
  pacer_.drawn(order.still, advanced_s_);
  return job;
}

void Room::finish(const Broadcast::Order& order, const pipeline::Result& result, const scene::Scene& scene,
                  const Stamp& stamp) {
  guarded([&] { broadcast_.deliver(order, result, FrameNote(scene, result, stamp), stamp.seq); });
  if (order.still) idle_.drawn(result.share_s);
  // Someone may have come while it was drawn.
  const auto is_left_out = [this](const Viewer* viewer) {
    return broadcast_.has_still_only_for_others(*viewer);
  };
  if (order.still && std::ranges::any_of(viewers(), is_left_out)) pacer_.open();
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
  // The cause may hold a path of this machine.
  logging::log(logging::Level::error, "drawing failed", {{"cause", cause}});
  for (Viewer* viewer : viewers())
    viewer->send_error({"render_failed", "This view cannot be drawn. The server's log has the cause."});
}

}  // namespace orrery::session
