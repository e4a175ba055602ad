#pragma once

#include <exception>
#include <functional>
#include <map>
#include <string>

#include "server/pipeline/job.hpp"
#include "server/session/broadcast.hpp"
#include "server/session/pacer.hpp"
#include "server/session/services.hpp"
#include "server/session/viewer.hpp"

namespace orrery::session {

enum class RoomKind : unsigned char { alone, explorer, lecture };

/// One view, whoever steers it, and all who watch it. A lone session is a room with one viewer.
class Room : private pipeline::Lane {
 public:
  /// A class's own view gets the same share of a busy renderer as so many explorers.
  static constexpr double explorers_to_a_lecture = 4;

  /// Opens `link` for the screen of `first`, who has yet to be added. A bad link gets that viewer an error,
  /// and the default view.
  Room(Services& services, RoomKind kind, std::string_view link, Viewer& first);
  /// An explorer's private view: `link`, or without one that it may open, a copy of the class's.
  Room(Room& lecture, Viewer& explorer, std::string_view link = {});
  Room(const Room&) = delete;
  ~Room() override;

  void add(Viewer& viewer, bool in_control);
  void remove(Viewer& viewer);
  /// To one of its viewers, or to nobody. Held keys are let go.
  void hand_to(Viewer* viewer);
  /// The picture is made for this one of its viewers, whoever steers; or, with none, as usual.
  void set_screen(Viewer* viewer);
  Viewer* controller() const { return broadcast_.controller(); }
  const std::vector<Viewer*>& viewers() const { return broadcast_.viewers(); }
  /// True when the clock alone keeps frames coming.
  bool is_animated() const { return pacer_.in_motion() && !opened_.view->in_transit(); }

  scene::Context context() const;
  std::unique_ptr<scene::View> copy_of_view() const { return opened_.view->clone(); }
  /// True when its view shows the file with this hash.
  bool shows(std::string_view document) const;

  /// Throws protocol::Error.
  void steer(Viewer& viewer, const protocol::SteeringMessage& steering);
  void resized(Viewer& viewer);
  void changed_language(Viewer& viewer);
  /// The viewer hid, came back, changed codec or lost its decoder: what it gets next must decode alone.
  void restart(Viewer& viewer);
  void acknowledged(Viewer& viewer);
  void send_state(Viewer& viewer);
  void send_links(Viewer& viewer);
  /// As `state` gives it; empty if the scene fails.
  std::string link();

  /// Called whenever all viewers have been sent a new `state`.
  std::function<void()> on_settled;

 private:
  Room(Services& services, RoomKind kind, const Viewer& first);

  std::optional<pipeline::Job> take_turn() override;
  double weight() const override;
  bool is_class() const override { return kind_ == RoomKind::lecture; }
  bool is_refining() const override { return refining_; }

  picture::Viewport viewport_for(const Viewer& viewer) const;
  void advance();
  void measure_motion();
  void apply(Viewer& viewer, const protocol::Input& input);
  scene::Opened open_prepared(const Viewer& viewer, std::string_view link,
                              const protocol::Link::Fields& defaults = {}) const;
  scene::Opened opened_for(const Viewer& viewer, std::string_view link) const;
  void open(const Viewer& viewer, std::string_view link, bool fly);
  void release_keys();
  void changed();
  void touched();
  void cut();
  void keep_dome(scene::Opened& next);
  bool may_reshape(const Viewer& viewer) const;
  void revise_last_order();
  Bytes newest_camera();
  void send_status(Viewer& viewer);
  Pacer::Next next_frame();
  pipeline::Job order(const Pacer::Next& next, double waited_s);
  void finish(const Broadcast::Order& order, const pipeline::Result& result, const scene::Scene& scene,
              const Stamp& stamp);
  void fail(const std::string& cause);
  void schedule();
  void tell_of_drift();
  void unsettle(double wait_s);
  void settle();
  const Bytes& state_for_followers();
  void announce_status();
  void announce(const Bytes& message, std::string_view topic);
  template <typename Task>
  void guarded(const Task& task);

  Services& services_;
  RoomKind kind_;
  const Room* lecture_ = nullptr;  ///< An explorer's.
  scene::Opened opened_;
  int openings_ = 0;
  std::shared_ptr<const picture::Picture> shown_;  ///< The last that was sent, without its drawings.
  double advanced_s_;
  Stamp stamp_;
  std::shared_ptr<Stamp> revisable_;  ///< That of the last order, if that was for a moving frame.
  const Viewer* shaper_ = nullptr;    ///< Whose screen the picture is made for.
  const Viewer* screen_ = nullptr;
  std::optional<double> dome_tilt_deg_;  ///< Remembered through scenes that have no dome.
  Broadcast broadcast_;
  Pacer pacer_;
  CameraFeed cameras_;
  Timer frame_timer_;
  Timer state_timer_;
  IdleStills::Claim idle_;
  double touched_s_ = -never;
  double unsettled_since_s_ = never;  ///< The first change that no `state` has told of.
  double controller_told_s_;
  double followers_told_s_;
  Bytes scene_notice_;
  Bytes followers_state_;
  double followers_state_s_ = -never;
  bool refining_ = false;
  double asked_for_turn_s_ = never;
  std::map<std::string_view, std::string>
      statuses_;  ///< By language. Whenever there is any, there is English.
  bool failing_ = false;
};

/// For work that no message asked for: a scene's fault must end with its own room.
template <typename Task>
void Room::guarded(const Task& task) {
  try {
    task();
  } catch (const std::exception& fault) {
    fail(fault.what());
  }
}

}  // namespace orrery::session
