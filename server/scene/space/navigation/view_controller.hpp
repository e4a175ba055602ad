#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <string>

#include <glm/vec2.hpp>

#include "server/scene/common/controls.hpp"
#include "server/scene/space/model/link_state.hpp"
#include "server/scene/space/navigation/flight.hpp"

namespace orrery::scene::space {

/// What a key does for as long as it is down.
enum class Held : unsigned char {
  pitch_up,
  pitch_down,
  roll_left,
  roll_right,
  turn_left,
  turn_right,
  zoom_in,
  zoom_out,
};

/// A view's state, with what no link holds: the flight, the held keys and the drag under way. During a flight
/// the state is already the destination, and input acts on that, so nobody is stranded half way.
class ViewController {
 public:
  ViewController(const assets::Library& library, LinkState state)
      : library_(&library), state_(std::move(state)), bend_(settled_bend()) {}

  const assets::Library& library() const { return *library_; }
  const LinkState& state() const { return state_; }
  /// What to draw.
  ViewState shown() const;
  bool in_transit() const { return flight_ || held_.any() || bend_ != settled_bend(); }
  /// How many flights to somewhere else its input has started.
  int journeys() const { return journeys_; }
  protocol::DragMode drag_mode() const { return drag_mode_; }

  /// Each input and each step of time comes with one.
  void set_context(const Context& context) { context_ = context; }
  const Context& context() const { return context_; }
  void advance(double elapsed_s);
  void arrive_from(const ViewController& earlier);

  // The camera
  void drag(const protocol::Drag& drag);
  void zoom(double factor, const std::optional<protocol::Point>& at);
  void set_drag_mode(protocol::DragMode mode) { drag_mode_ = mode; }
  void set_field(double fov_rad);
  /// With the field that it usually has.
  void set_projection(picture::Projection projection);
  /// For a dome that leans so far.
  void set_dome(double tilt_rad);
  void hold(Held action, bool down);
  void release() { held_.reset(); }

  // Targets and flights
  void choose(const Target& target);
  void face();
  /// Stays where it is, keeps facing a target, and narrows the field to it.
  void close_up(const Target& target);
  /// The same, but it widens a field that would cut the target off, or show only the ground before it.
  void look_at(const Target& target);
  void track(bool on);
  void follow(bool on);
  void go(const Target& target);
  /// Flies to stand at a point of a body.
  void go(const Target& body, const protocol::Coordinates& point);
  void go_home();
  void show_system();
  void land();
  void take_off();
  void set_scale(double scale);

  // The clock. Call clock_changed() after changing it.
  Clock& clock() { return state_.clock; }
  void clock_changed();

  // Layers
  void set_bortle(int bortle) { state_.view.bortle = bortle; }
  void set_chart(bool on) { state_.view.chart = on && !state_.view.sky_window; }
  void set_layer(std::size_t row, bool on);
  void set_diagrams(const Diagrams& diagrams);
  /// Hides all annotations, or brings back those that it hid.
  void toggle_annotations();
  /// Shows the figures too.
  void set_culture(const std::optional<int>& culture);
  void set_landscape(const std::optional<int>& landscape) { state_.view.landscape = landscape; }

  // The phone's sky view
  /// `ground` is a landed view.
  void enter_sky_view(const ViewState& ground);
  void leave_sky_view();
  void set_pose(const protocol::Pose& pose);

 private:
  struct Stroke {
    glm::dvec2 end;
    bool looks;
  };

  double aspect() const { return context_.viewport.width / context_.viewport.height; }
  /// The present view with another target and the usual field.
  ViewState aimed_at(const Target& target) const;
  void fly_to(const ViewState& view, Flight::Kind kind);
  void work_held_keys(std::bitset<8> keys, double elapsed_s);
  void keep_tracking();
  double settled_bend() const { return state_.view.projection == picture::Projection::stereographic ? 1 : 0; }
  void ease_bend(double elapsed_s);

  const assets::Library* library_;
  LinkState state_;
  double bend_;  ///< How far what is shown has gone from perspective to stereographic.
  Context context_;
  std::optional<Flight> flight_;
  std::bitset<8> held_;
  protocol::DragMode drag_mode_ = protocol::DragMode::automatic;
  std::optional<Stroke> stroke_;
  std::optional<LayerBits> hidden_annotations_;
  int journeys_ = 0;
  bool posed_ = false;  ///< Once a phone has sent its pose, nothing else turns the camera.
};

}  // namespace orrery::scene::space
