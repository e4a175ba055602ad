#pragma once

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
  /// An explorer's private copy of the class's view.
  Room(Room& lecture, Viewer& explorer);
  Room(const Room&) = delete;
  ~Room() override;

  void add(Viewer& viewer, bool in_control);
  void remove(Viewer& viewer);
  /// To one of its viewers, or to nobody. Held keys are let go.
  void hand_to(Viewer* viewer);
  Viewer* controller() const { return broadcast_.controller(); }
  const std::vector<Viewer*>& viewers() const { return broadcast_.viewers(); }
  /// True when the clock alone keeps frames coming.
  bool is_animated() const { return pacer_.in_motion() && !opened_.view->in_transit(); }

  /// Throws protocol::Error.
  void steer(Viewer& viewer, const protocol::Steering& steering);
  void resized(Viewer& viewer);
  /// The viewer hid, came back, changed codec or lost its decoder: what it gets next must decode alone.
  void restart(Viewer& viewer);
  void acknowledged(Viewer& viewer);
  void send_state(Viewer& viewer);
  void send_links(Viewer& viewer);

 private:
  Room(Services& services, RoomKind kind, const Viewer& first);

  std::optional<pipeline::Job> take_turn() override;
  double weight() const override;

  scene::Context context() const;
  picture::Viewport viewport_for(const Viewer& viewer) const;
  void advance();
  void measure_motion();
  void apply(Viewer& viewer, const protocol::Input& input);
  void open(std::string_view link, bool fly);
  void release_keys();
  void changed();
  void finish(const Broadcast::Order& order, const pipeline::Result& result);
  void fail(const std::string& cause);
  void schedule();
  void settle();
  void announce_status();
  void announce(const Bytes& message, std::string_view topic);
  template <typename Task>
  void guarded(const Task& task);

  Services& services_;
  RoomKind kind_;
  scene::Opened opened_;
  double advanced_s_;
  Broadcast broadcast_;
  Pacer pacer_;
  Timer frame_timer_;
  Timer state_timer_;
  double state_sent_s_;
  double asked_for_turn_s_ = never;
  std::string status_;
  bool failing_ = false;
};

}  // namespace orrery::session
