#include "server/scene/space/navigation/view_controller.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "protocol/error.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/projection.hpp"
#include "server/scene/space/model/view_state.hpp"
#include "server/scene/space/navigation/framing.hpp"
#include "server/scene/space/navigation/riding.hpp"
#include "server/scene/space/navigation/steering.hpp"

namespace orrery::scene::space {

ViewState ViewController::shown() const {
  ViewState view = flight_ ? flight_->shown(library(), state_.view) : state_.view;
  if (view.sky_window) view.layers.reset(static_cast<std::size_t>(Layer::atmosphere));
  if (bend_ != settled_bend() && row_of(view.projection).widening == 1) {
    // Only a picture that is bent enough can hold a wide field.
    view.projection = Projection::stereographic;
    view.bend = std::max(glm::smoothstep(0.0, 1.0, bend_),
                         glm::smoothstep(130.0, 180.0, view.fov_rad / astro::degree));
  }
  return view;
}

void ViewController::ease_bend(double elapsed_s) {
  constexpr double bending_s = 0.35;
  if (bend_ == settled_bend()) return;
  const bool still_wide = flight_ && shown().fov_rad > std::max(state_.view.fov_rad, 100 * astro::degree);
  if (still_wide && bend_ > settled_bend()) return;
  const double step = elapsed_s / bending_s;
  bend_ = std::clamp(settled_bend(), bend_ - step, bend_ + step);
}

void ViewController::advance(double elapsed_s) {
  state_.clock.advance(elapsed_s, context_.unix_s);
  clock_changed();
  if (flight_) flight_->advance(elapsed_s);
  if (flight_ && flight_->arrived()) flight_.reset();
  if (held_.any()) work_held_keys(held_, elapsed_s);
  ease_bend(elapsed_s);
}

void ViewController::clock_changed() {
  const double days = state_.clock.utc_days() - state_.view.time.utc_days;
  if (days == 0) return;
  // Tracking from the ground keeps the horizon level, as if landed.
  ViewState& view = state_.view;
  const bool landed =
      std::exchange(view.landed, state_.tracking ? is_on_ground(library(), view) : view.landed);
  ride_to(library(), view, state_.clock.utc_days(), state_.following);
  view.landed = landed;
  if (flight_) flight_->ride(library(), days, state_.following);
  keep_tracking();
}

void ViewController::keep_tracking() {
  if (state_.tracking) face_target(library(), state_.view);
  level_held_ecliptic(state_.view);
}

void ViewController::arrive_from(const ViewController& earlier) {
  drag_mode_ = earlier.drag_mode_;
  ViewState from = earlier.shown();
  if (row_of(from.projection).widening == 1 && row_of(state_.view.projection).widening == 1) {
    bend_ = earlier.bend_;
  } else if (from.projection != state_.view.projection) {
    from.fov_rad = state_.view.fov_rad;
  }
  flight_.emplace(library(), Flight::Kind::journey, from, state_.view);
}

void ViewController::drag(const protocol::Drag& drag) {
  using protocol::DragMode;
  if (posed_) return;
  const glm::dvec2 move(drag.dx, drag.dy);
  const glm::dvec2 centre = glm::dvec2(context_.viewport.width, context_.viewport.height) / 2.0;
  const glm::dvec2 to = drag.at ? glm::dvec2(drag.at->x, drag.at->y) : centre + move;
  Steering steering(library(), state_.view, context_.viewport);

  const DragMode mode = drag.mode == DragMode::automatic ? drag_mode_ : drag.mode;
  bool looks = mode != DragMode::orbit;
  if (mode == DragMode::automatic) {
    // One stroke keeps one mode, whatever it brings into view.
    const bool continues = drag.at && stroke_ && glm::distance(stroke_->end, to - move) < 0.01;
    looks = continues ? stroke_->looks : steering.prefers_look();
    stroke_ = {to, looks};
  }
  if (looks != drag.alt) {
    state_.tracking = false;
    steering.look(to - move, to);
  } else {
    steering.orbit(to - move, to);
    keep_tracking();
  }
}

void ViewController::zoom(double factor, const std::optional<protocol::Point>& at) {
  const bool aims = at && !posed_ && !state_.tracking;
  stroke_.reset();
  Steering(library(), state_.view, context_.viewport)
      .zoom(std::clamp(factor, 1e-6, 1e6), aims ? std::optional(glm::dvec2(at->x, at->y)) : std::nullopt);
  keep_tracking();
}

void ViewController::set_field(double fov_rad) {
  Steering(library(), state_.view, context_.viewport).set_field(fov_rad);
}

void ViewController::set_projection(Projection projection) {
  ViewState& view = state_.view;
  if (view.sky_window) return;
  flight_.reset();
  view.projection = projection;
  view.tilt_rad.reset();
  view.fov_rad = default_fov_rad;
  if (projection == Projection::stereographic)
    view.fov_rad = view.landed ? whole_sky_fov_rad(context_.viewport) : 120 * astro::degree;
  if (view.landed && !state_.tracking) {
    // A disc looks up, and the others at the horizon. The top of the picture keeps its bearing.
    const glm::dvec3 zenith = Ground(library(), view).icrf_from_enu(view.offset_m)[2];
    const bool disc = projection == Projection::stereographic || projection == Projection::fisheye;
    const double wanted_rad = disc ? 0 : 75 * astro::degree;
    Steering(library(), view, context_.viewport)
        .pitch_and_roll(angle_between(forward_of(view.icrf_from_eye), zenith) - wanted_rad, 0);
  }
  bend_ = settled_bend();
}

void ViewController::set_dome(double tilt_rad) {
  ViewState& view = state_.view;
  if (view.sky_window) return;
  if (view.projection != Projection::fisheye) view.fov_rad = std::min(view.fov_rad, default_fov_rad);
  view.projection = Projection::fisheye;
  view.tilt_rad = tilt_rad;
  bend_ = settled_bend();
}

void ViewController::hold(Held action, bool down) {
  constexpr double tap_s = 0.04;  // So that the shortest press still does something.
  const auto bit = static_cast<std::size_t>(action);
  if (down && !held_[bit]) work_held_keys(std::bitset<8>().set(bit), tap_s);
  held_[bit] = down;
}

void ViewController::work_held_keys(std::bitset<8> keys, double elapsed_s) {
  const auto push_s = [&](Held more, Held less) {
    return elapsed_s * (static_cast<int>(keys[static_cast<std::size_t>(more)]) -
                        static_cast<int>(keys[static_cast<std::size_t>(less)]));
  };
  if (const double s = push_s(Held::zoom_in, Held::zoom_out); s != 0) zoom(std::exp(1.6 * s), std::nullopt);
  if (posed_) return;
  if (const double s = push_s(Held::turn_left, Held::turn_right); s != 0) {
    drag({.dx = 0.6 * context_.viewport.height * s});
  }
  const double pitch_s = push_s(Held::pitch_up, Held::pitch_down);
  if (pitch_s != 0) state_.tracking = false;
  Steering(library(), state_.view, context_.viewport)
      .pitch_and_roll(0.6 * std::min(state_.view.fov_rad, 120 * astro::degree) * pitch_s,
                      45 * astro::degree * push_s(Held::roll_left, Held::roll_right));
}

ViewState ViewController::aimed_at(const Target& target) const {
  ViewState view = state_.view;
  view.target = target;
  view.fov_rad = default_fov_rad;
  view.sky_window = false;
  return view;
}

void ViewController::fly_to(const ViewState& view, Flight::Kind kind) {
  const bool leaves = kind == Flight::Kind::journey;
  if (leaves) ++journeys_;
  if (flight_ && flight_->kind() == Flight::Kind::journey) kind = Flight::Kind::journey;
  const ViewState from = shown();
  state_.view = view;
  if (view.fov_rad < from.fov_rad) suit_projection_to_field(state_.view, from.fov_rad);
  if (leaves) state_.view.diagrams.hold = Hold::usual;
  state_.notice.clear();
  stroke_.reset();
  if (!view.sky_window) posed_ = false;
  keep_tracking();
  flight_.emplace(library(), kind, from, state_.view);
}

void ViewController::choose(const Target& target) {
  state_.view.target = target;
  state_.notice.clear();
  if (state_.tracking) face();
}

void ViewController::face() {
  if (posed_) return;
  ViewState view = state_.view;
  face_target(library(), view);
  fly_to(view, Flight::Kind::turn);
}

void ViewController::close_up(const Target& target) {
  if (posed_ || object_of(library(), target)->anchor() == state_.view.anchor) return choose(target);
  ViewState view = state_.view;
  view.target = target;
  view.fov_rad = close_up_fov_rad(library(), view, aspect());
  face_target(library(), view);
  state_.tracking = true;
  fly_to(view, Flight::Kind::turn);
}

void ViewController::look_at(const Target& target) {
  choose(target);
  track(true);
  ViewState view = state_.view;
  if (posed_ || is_at_target(library(), view)) return;
  const double least_rad =
      target_is_down(library(), view) ? default_fov_rad : close_up_fov_rad(library(), view, aspect());
  if (view.fov_rad >= least_rad) return;
  view.fov_rad = least_rad;
  fly_to(view, Flight::Kind::turn);
}

void ViewController::track(bool on) {
  state_.tracking = on && !posed_;
  if (state_.tracking) face();
}

void ViewController::follow(bool on) {
  if (state_.view.sky_window) return;
  state_.following = on;
  if (is_on_ground(library(), state_.view)) {
    // From the ground one follows a thing across the sky.
    if (!is_at_target(library(), state_.view)) track(on);
    return;
  }
  const Target target = state_.view.target;
  if (object_of(library(), target)->absence(state_.view.time)) return;
  if (sky::host_of(library(), target)) {
    if (on == (state_.view.anchor == target)) return;
    return fly_to(
        on ? riding_along(library(), aimed_at(target)) : framed(library(), aimed_at(target), aspect()),
        Flight::Kind::journey);
  }
  const std::optional<Target> anchor = object_of(library(), target)->anchor();
  if (on && anchor) reanchor(library(), state_.view, *anchor);
}

void ViewController::go(const Target& target) {
  const ViewState& here = state_.view;
  if (posed_) {
    choose(target);
    return;
  }
  ViewState view = aimed_at(target);
  if (sky::framed_as<sky::framing::Figure>(library(), target) && is_on_ground(library(), here)) {
    choose(target);
    face();
    return;
  }
  const auto globe = sky::framed_as<sky::framing::Globe>(library(), target);
  if (globe && globe->from_any_side) reanchor(library(), view, target);
  const bool over_night = has_ground(library(), view.anchor) &&
                          glm::dot(view.offset_m, System(library(), view).position_m(sun_target)) < 0;
  const bool has_shape = !sky::framed_as<sky::framing::Point>(library(), target) &&
                         !object_of(library(), target)->absence(view.time);
  // A comet is seen whole from anywhere but that view itself, which leads on to its nucleus.
  const auto whole = object_of(library(), target)->vantage(System(library(), view));
  const bool wants_whole =
      whole && std::abs(std::log(glm::length(view.offset_m) / (3 * whole->radius_m))) > 1;
  if (sky::host_of(library(), target)) state_.following = false;
  const bool same_side = target == view.anchor && has_shape && !wants_whole && !over_night &&
                         (target != sun_target || view.scale == 1);
  view = same_side ? framed_from_here(library(), view, aspect()) : framed(library(), view, aspect());
  if (view.landed) state_.tracking = state_.following = false;
  fly_to(view, Flight::Kind::journey);
}

void ViewController::go(const Target& body, const protocol::Coordinates& point) {
  if (posed_) return;
  ViewState view = aimed_at(body);
  view.anchor = body;
  view = standing(library(), view, point.latitude_deg, point.longitude_deg);
  state_.tracking = state_.following = false;
  fly_to(view, Flight::Kind::journey);
}

void ViewController::go_home() {
  ViewState view = aimed_at(sky::earth_target(library()));
  view.scale = 1;
  view.exposure_stops = 0;
  view.star_limit_mag.reset();
  state_.tracking = state_.following = false;
  fly_to(framed(library(), view, aspect()), Flight::Kind::journey);
}

void ViewController::show_system() {
  if (posed_) return;
  fly_to(framed_system(aimed_at(sun_target), aspect()), Flight::Kind::journey);
}

void ViewController::land() {
  const Target target = state_.view.target;
  if (posed_) return;
  if (!has_ground(library(), anchor_of(library(), target))) {
    throw protocol::Error("bad_command",
                          fmt::format("{} has no ground to land on. Choose a planet, a moon or a place.",
                                      name_of(library(), target)));
  }
  ViewState view = aimed_at(target);
  if (target != view.anchor) view = framed(library(), view, aspect());
  if (has_ground(library(), target)) view = standing_below(library(), view);
  state_.tracking = state_.following = false;
  fly_to(view, Flight::Kind::journey);
}

void ViewController::take_off() {
  if (!state_.view.landed) return;
  fly_to(framed_from_here(library(), aimed_at(state_.view.anchor), aspect()), Flight::Kind::journey);
}

void ViewController::set_scale(double scale) {
  ViewState view = state_.view;
  if (scale == view.scale || posed_) return;
  const bool inside = view.anchor.body() && glm::length(view.offset_m) < 20 * astro::au_m;
  if (view.scale == 1 && inside) {
    // Close to one body the change would hardly show, so the camera backs off to where all of it does.
    view = aimed_at(sun_target);
    view.scale = 0;
    view = framed_system(view, aspect());
    view.scale = scale;
    fly_to(view, Flight::Kind::journey);
    return;
  }
  const bool slides = std::abs(scale - view.scale) < 0.1;
  rescale(library(), view, scale);
  if (slides || flight_) {
    state_.view = view;
    keep_tracking();
  } else {
    fly_to(view, Flight::Kind::turn);
  }
}

void ViewController::set_layer(std::size_t row, bool on) {
  state_.view.layers[row] = on;
  // The air lifts what is seen through it.
  if (row == static_cast<std::size_t>(Layer::atmosphere)) keep_tracking();
}

void ViewController::set_culture(const std::optional<int>& culture) {
  state_.view.culture = culture;
  set_layer(static_cast<std::size_t>(Layer::figures), true);
}

void ViewController::set_diagrams(const Diagrams& diagrams) {
  const Hold earlier = std::exchange(state_.view.diagrams, diagrams).hold;
  if (earlier == diagrams.hold || posed_) return;
  ViewState view = state_.view;
  if (!diagrams.holds_sky() && is_on_ground(library(), view)) {
    const glm::dvec3 zenith = Ground(library(), view).icrf_from_enu(view.offset_m)[2];
    view.icrf_from_eye = facing(forward_of(view.icrf_from_eye), zenith);
  }
  fly_to(view, Flight::Kind::turn);
}

void ViewController::toggle_annotations() {
  const LayerBits annotations =
      layers_in(LayerGroup::annotation, layer_rows) | layers_in(LayerGroup::diagram, layer_rows);
  const LayerBits layers = state_.view.layers.to_ullong();
  if (!hidden_annotations_ && (layers & annotations) != 0) {
    hidden_annotations_ = layers & annotations;
    state_.view.layers = layers & ~annotations;
  } else {
    state_.view.layers =
        (layers & ~annotations) | hidden_annotations_.value_or(default_layers(layer_rows) & annotations);
    hidden_annotations_.reset();
  }
}

}  // namespace orrery::scene::space
