#include "server/session/hub.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "server/logging/log.hpp"
#include "server/session/notices.hpp"
#include "server/session/preparation.hpp"
#include "server/session/school.hpp"

namespace orrery::session {
namespace {

constexpr double hello_within_s = 10;
constexpr double messages_per_s = 1000;
constexpr double overloaded_wait_s = 2;

}  // namespace

struct Hub::State {
  class ConnectedSeat;

  State(const scene::Opener& scenes, pipeline::Queue& queue, HostClock& clock, Signer signer,
        const Limits& limits)
      : services{scenes, queue, clock, std::move(signer), limits} {}

  bool overloaded() const { return services.queue.recent_wait_s() > overloaded_wait_s; }

  Services services;
  School school{services};
  std::set<ConnectedSeat*> seats;
  bool stopping = false;
};

/// Reads one connection's messages and passes each to whom it concerns.
class Hub::State::ConnectedSeat : public Seat {
 public:
  ConnectedSeat(State& hub, Connection& connection, Arrival arrival)
      : hub_(hub),
        arrival_(std::move(arrival)),
        viewer_(connection),
        hello_timer_(hub.services.timers,
                     [this] { viewer_.refuse({"bad_message", "No hello came within 10 seconds."}); }) {
    hub_.seats.insert(this);
    hello_timer_.set(now_s() + hello_within_s);
  }
  ConnectedSeat(const ConnectedSeat&) = delete;

  ~ConnectedSeat() override {
    viewer_.disconnect();
    hub_.school.leave(viewer_);
    hub_.seats.erase(this);
    if (greeted_) --hub_.services.metrics.viewers;
  }

  double receive(std::string_view text) override {
    if (viewer_.closed()) return 0;
    // Reading slows to a trickle while much is waiting.
    constexpr std::size_t long_backlog = 64;
    constexpr double backlog_pause_s = 0.05;
    if (!preparing_) {
      take(text);
    } else {
      backlog_.emplace_back(text);
    }
    return std::max(pause_s(text.size()), backlog_.size() > long_backlog ? backlog_pause_s : 0);
  }

  void send_away() {
    if (viewer_.room != nullptr) viewer_.room->send_state(viewer_);
    viewer_.send_away();
    viewer_.visible = false;
  }

  bool shows(std::string_view code, std::string_view document) const {
    return viewer_.classroom != nullptr && viewer_.room != nullptr && viewer_.classroom->code() == code &&
           viewer_.room->shows(document);
  }

 private:
  double now_s() const { return hub_.services.clock.now_s(); }

  template <typename Task>
  void guarded(const Task& task) {
    try {
      task();
    } catch (const protocol::Error& error) {
      report(error);
    } catch (const std::exception& fault) {
      logging::log(logging::Level::error, "message failed", {{"cause", fault.what()}});
      report({"internal_error", "The server failed. Its log has the cause."});
    }
  }

  /// Messages keep their order: those that come while one is being prepared wait behind it.
  void take(std::string_view text) {
    guarded([&] {
      protocol::Message message = protocol::read_message(text);
      const auto* hello = std::get_if<protocol::Hello>(&message);
      if (!greeted_ && hello == nullptr)
        throw protocol::Error("bad_message", "The first message must be a hello.");
      if (hello != nullptr && !greeted_) {
        hello_timer_.set(never);
        viewer_.teaches =
            hello->token && hub_.services.signer.accepts_token(
                                *hello->token, read_code(arrival_.room.value_or("")).value_or(""),
                                hub_.services.clock.unix_s());
      }
      const auto preparation = Preparation::of(message, viewer_, hub_.services);
      if (!preparation) return act_on(message);
      preparing_ = true;
      const bool for_class =
          viewer_.teaches || (viewer_.room != nullptr && viewer_.room->viewers().size() > 1);
      const std::weak_ptr<const bool> alive = alive_;
      hub_.services.queue.run_errand(
          for_class,
          [alive, preparation] {
            if (!alive.expired()) preparation->run();
          },
          [this, alive, preparation, message = std::move(message)] {
            if (!alive.expired()) go_on(message, *preparation);
          });
    });
  }

  void go_on(const protocol::Message& message, Preparation& preparation) {
    preparing_ = false;
    viewer_.prepared = &preparation;
    if (!viewer_.closed()) guarded([&] { act_on(message); });
    viewer_.prepared = nullptr;
    while (!preparing_ && !backlog_.empty() && !viewer_.closed()) {
      const std::string next = std::move(backlog_.front());
      backlog_.pop_front();
      take(next);
    }
  }

  void act_on(const protocol::Message& message) {
    std::visit([this](const auto& one) { handle(one); }, message);
  }

  void report(const protocol::Error& error) { greeted_ ? viewer_.send_error(error) : viewer_.refuse(error); }

  /// A second's worth may come at once. A long message counts as one for each kilobyte.
  double pause_s(std::size_t bytes) {
    const double count = std::max(1.0, static_cast<double>(bytes) / 1024);
    read_up_to_s_ = std::max(read_up_to_s_, now_s() - 1) + count / messages_per_s;
    const double wait_s = read_up_to_s_ - now_s();
    if (wait_s < 0.5 / messages_per_s) return 0;
    if (now_s() > warned_s_ + 5) {
      warned_s_ = now_s();
      viewer_.send_error({"too_fast", "Over 1,000 messages a second are coming. They are read more slowly."});
    }
    return wait_s;
  }

  void handle(const protocol::Hello& hello) {
    if (greeted_) throw protocol::Error("bad_message", "A connection says hello only once.");
    set_screen(hello.screen);
    viewer_.features = hello.features;
    viewer_.link_defaults = hello.defaults;
    viewer_.codec = hello.codec;
    viewer_.full_quality = hello.full_quality;
    viewer_.guest = arrival_.keyless && !hello.token;
    if (arrival_.room || hello.token) {
      hub_.school.admit(viewer_, hello, arrival_);
    } else {
      start_alone(hello.view);
    }
    greeted_ = true;
    ++hub_.services.metrics.viewers;
  }

  void set_screen(const protocol::Screen& screen) {
    if (screen.language != viewer_.screen.language)
      viewer_.language = hub_.services.scenes.language_for(screen.language);
    viewer_.screen = screen;
  }

  void start_alone(std::string_view link) {
    if (hub_.overloaded()) {
      ++hub_.services.metrics.refusals;
      throw protocol::Error("server_full", "The server is too busy for another session. Try again soon.");
    }
    hub_.school.find_place();
    own_room_ = std::make_unique<Room>(hub_.services, RoomKind::alone, link, viewer_);
    own_room_->add(viewer_, true);
  }

  void handle(const protocol::Ack& ack) {
    const std::optional<double> delay_s = viewer_.congestion.acknowledge(ack.frame, now_s());
    if (!delay_s) return;
    hub_.services.metrics.acknowledgement.add(*delay_s);
    if (viewer_.room != nullptr) viewer_.room->acknowledged(viewer_);
  }

  void handle(const protocol::Resize& resize) {
    const std::string_view language = viewer_.language;
    set_screen(resize.screen);
    if (viewer_.room == nullptr) return;
    viewer_.room->resized(viewer_);
    if (viewer_.language != language) viewer_.room->changed_language(viewer_);
  }

  void handle(const protocol::Visibility& visibility) {
    if (std::exchange(viewer_.visible, visibility.visible) == visibility.visible) return;
    handle(protocol::KeyFrameRequest{});
    if (viewer_.classroom != nullptr) viewer_.classroom->update_roster();
  }

  void handle(const protocol::CodecChoice& choice) {
    viewer_.codec = choice.codec;
    handle(protocol::KeyFrameRequest{});
  }

  void handle(const protocol::KeyFrameRequest& /*request*/) {
    if (viewer_.room != nullptr) viewer_.room->restart(viewer_);
  }

  void handle(const protocol::Ping& ping) { viewer_.send(pong_notice(ping), "pong"); }
  void handle(const protocol::Share& /*share*/) { room().send_links(viewer_); }
  void handle(const protocol::SteeringMessage& steering) { room().steer(viewer_, steering); }
  void handle(const protocol::ClassMessage& message) { hub_.school.receive(viewer_, message); }

  Room& room() const {
    if (viewer_.room == nullptr)
      throw protocol::Error("not_in_class", "The class is waiting for its teacher.");
    return *viewer_.room;
  }

  State& hub_;
  Arrival arrival_;
  Viewer viewer_;
  std::unique_ptr<Room> own_room_;
  Timer hello_timer_;
  bool greeted_ = false;
  bool preparing_ = false;
  std::deque<std::string> backlog_;
  std::shared_ptr<const bool> alive_ = std::make_shared<const bool>();
  double read_up_to_s_ = -never;
  double warned_s_ = -never;
};

Hub::Hub(const scene::Opener& scenes, pipeline::Queue& queue, HostClock& clock, Signer signer,
         const Limits& limits)
    : state_(std::make_unique<State>(scenes, queue, clock, std::move(signer), limits)) {}

Hub::~Hub() = default;

std::unique_ptr<Seat> Hub::connect(Connection& connection, Arrival arrival) {
  auto seat = std::make_unique<State::ConnectedSeat>(*state_, connection, std::move(arrival));
  if (state_->stopping) seat->send_away();
  return seat;
}

void Hub::stop() {
  state_->stopping = true;
  for (State::ConnectedSeat* seat : state_->seats) seat->send_away();
}

bool Hub::takes_sessions() const {
  const Services& services = state_->services;
  return !state_->stopping && !state_->overloaded() &&
         (services.metrics.sessions < services.limits.max_sessions || state_->school.has_empty_class());
}

bool Hub::has_class(std::string_view code) const { return state_->school.has_class(code); }

bool Hub::class_shows(std::string_view code, std::string_view document) const {
  return std::ranges::any_of(state_->seats,
                             [&](const State::ConnectedSeat* seat) { return seat->shows(code, document); });
}

Metrics Hub::metrics() const { return state_->services.metrics; }

}  // namespace orrery::session
