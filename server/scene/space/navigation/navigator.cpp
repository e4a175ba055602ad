#include "server/scene/space/navigation/navigator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "protocol/error.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/sight.hpp"
#include "server/scene/space/navigation/framing.hpp"
#include "server/scene/space/navigation/riding.hpp"
#include "server/scene/space/navigation/steering.hpp"

namespace orrery::scene::space {

Sight Navigator::shown() const {
  Sight sight = flight_ ? flight_->shown(library(), state_.sight) : state_.sight;
  if (sight.sky_window) sight.layers.reset(static_cast<std::size_t>(Layer::atmosphere));
  return sight;
}

void Navigator::advance(double elapsed_s) {
  state_.clock.advance(elapsed_s, context_.unix_s);
  clock_changed();
  if (flight_) flight_->advance(elapsed_s);
  if (flight_ && flight_->arrived()) flight_.reset();
  if (held_.any()) work_held_keys(held_, elapsed_s);
}

void Navigator::clock_changed() {
  const double days = state_.clock.utc_days() - state_.sight.time.utc_days;
  if (days == 0) return;
  // Tracking from the ground keeps the horizon level, as if landed.
  Sight& sight = state_.sight;
  const bool landed =
      std::exchange(sight.landed, state_.tracking ? is_on_ground(library(), sight) : sight.landed);
  ride_to(library(), sight, state_.clock.utc_days(), state_.following);
  sight.landed = landed;
  if (flight_) flight_->ride(library(), days, state_.following);
  keep_tracking();
}

void Navigator::keep_tracking() {
  if (state_.tracking) face_target(library(), state_.sight);
}

void Navigator::arrive_from(const Navigator& earlier) {
  drag_mode_ = earlier.drag_mode_;
  flight_.emplace(library(), Flight::Kind::journey, earlier.shown(), state_.sight);
}

void Navigator::drag(const protocol::Drag& drag) {
  using protocol::DragMode;
  if (posed_) return;
  const glm::dvec2 move(drag.dx, drag.dy);
  const glm::dvec2 centre = glm::dvec2(context_.viewport.width, context_.viewport.height) / 2.0;
  const glm::dvec2 to = drag.at ? glm::dvec2(drag.at->x, drag.at->y) : centre + move;
  Steering steering(library(), state_.sight, context_.viewport);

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

void Navigator::zoom(double factor, const std::optional<protocol::Point>& at) {
  const bool aims = at && !posed_ && !state_.tracking;
  stroke_.reset();
  Steering(library(), state_.sight, context_.viewport)
      .zoom(std::clamp(factor, 1e-6, 1e6), aims ? std::optional(glm::dvec2(at->x, at->y)) : std::nullopt);
  keep_tracking();
}

void Navigator::set_field(double fov_rad) {
  Steering(library(), state_.sight, context_.viewport).set_field(fov_rad);
}

void Navigator::hold(Held action, bool down) {
  constexpr double tap_s = 0.04;  // So that the shortest press still does something.
  const auto bit = static_cast<std::size_t>(action);
  if (down && !held_[bit]) work_held_keys(std::bitset<8>().set(bit), tap_s);
  held_[bit] = down;
}

void Navigator::work_held_keys(std::bitset<8> keys, double elapsed_s) {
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
  Steering(library(), state_.sight, context_.viewport)
      .pitch_and_roll(0.6 * state_.sight.fov_rad * pitch_s,
                      45 * astro::degree * push_s(Held::roll_left, Held::roll_right));
}

Sight Navigator::aimed_at(const Target& target) const {
  Sight sight = state_.sight;
  sight.target = target;
  sight.fov_rad = default_fov_rad;
  sight.sky_window = false;
  return sight;
}

void Navigator::fly_to(const Sight& sight, Flight::Kind kind) {
  if (kind == Flight::Kind::journey) ++journeys_;
  if (flight_ && flight_->kind() == Flight::Kind::journey) kind = Flight::Kind::journey;
  const Sight from = shown();
  state_.sight = sight;
  state_.notice.clear();
  stroke_.reset();
  if (!sight.sky_window) posed_ = false;
  keep_tracking();
  flight_.emplace(library(), kind, from, state_.sight);
}

void Navigator::choose(const Target& target) {
  state_.sight.target = target;
  state_.notice.clear();
  if (state_.tracking) face();
}

void Navigator::face() {
  if (posed_) return;
  Sight sight = state_.sight;
  face_target(library(), sight);
  fly_to(sight, Flight::Kind::turn);
}

void Navigator::track(bool on) {
  state_.tracking = on && !posed_;
  if (state_.tracking) face();
}

void Navigator::follow(bool on) {
  if (state_.sight.sky_window) return;
  state_.following = on;
  if (is_on_ground(library(), state_.sight)) {
    // From the ground one follows a thing across the sky.
    if (!is_at_target(library(), state_.sight)) track(on);
    return;
  }
  const std::optional<Target> anchor = object_of(library(), state_.sight.target)->anchor();
  if (on && anchor) reanchor(library(), state_.sight, *anchor);
}

void Navigator::go(const Target& target) {
  const Sight& here = state_.sight;
  if (posed_) {
    choose(target);
    return;
  }
  Sight sight = aimed_at(target);
  if (sky::framed_as<sky::framing::Figure>(library(), target) && is_on_ground(library(), here)) {
    choose(target);
    face();
    return;
  }
  const auto globe = sky::framed_as<sky::framing::Globe>(library(), target);
  if (globe && globe->from_any_side) reanchor(library(), sight, target);
  const bool over_night = has_ground(library(), sight.anchor) &&
                          glm::dot(sight.offset_m, System(library(), sight).position_m(sun_target)) < 0;
  const bool same_side = target == sight.anchor && !over_night && (target != sun_target || sight.scale == 1);
  sight = same_side ? framed_from_here(library(), sight, aspect()) : framed(library(), sight, aspect());
  if (sight.landed) state_.tracking = state_.following = false;
  fly_to(sight, Flight::Kind::journey);
}

void Navigator::go(const Target& body, const protocol::Coordinates& point) {
  if (posed_) return;
  Sight sight = aimed_at(body);
  sight.anchor = body;
  sight = standing(library(), sight, point.latitude_deg, point.longitude_deg);
  state_.tracking = state_.following = false;
  fly_to(sight, Flight::Kind::journey);
}

void Navigator::go_home() {
  Sight sight = aimed_at(sky::earth_target(library()));
  sight.scale = 1;
  sight.exposure_stops = 0;
  sight.star_limit_mag.reset();
  state_.tracking = state_.following = false;
  fly_to(framed(library(), sight, aspect()), Flight::Kind::journey);
}

void Navigator::show_system() {
  if (posed_) return;
  fly_to(framed_system(aimed_at(sun_target), aspect()), Flight::Kind::journey);
}

void Navigator::land() {
  const Target target = state_.sight.target;
  if (posed_) return;
  if (!has_ground(library(), anchor_of(library(), target))) {
    throw protocol::Error("bad_command",
                          fmt::format("{} has no ground to land on. Choose a planet, a moon or a place.",
                                      name_of(library(), target)));
  }
  Sight sight = aimed_at(target);
  if (target != sight.anchor) sight = framed(library(), sight, aspect());
  if (has_ground(library(), target)) sight = standing_below(library(), sight);
  state_.tracking = state_.following = false;
  fly_to(sight, Flight::Kind::journey);
}

void Navigator::take_off() {
  if (!state_.sight.landed) return;
  fly_to(framed_from_here(library(), aimed_at(state_.sight.anchor), aspect()), Flight::Kind::journey);
}

void Navigator::set_scale(double scale) {
  Sight sight = state_.sight;
  if (scale == sight.scale || posed_) return;
  const bool inside = sight.anchor.body() && glm::length(sight.offset_m) < 20 * astro::au_m;
  if (sight.scale == 1 && inside) {
    // Close to one body the change would hardly show, so the camera backs off to where all of it does.
    sight = aimed_at(sun_target);
    sight.scale = 0;
    sight = framed_system(sight, aspect());
    sight.scale = scale;
    fly_to(sight, Flight::Kind::journey);
    return;
  }
  const bool slides = std::abs(scale - sight.scale) < 0.1;
  rescale(library(), sight, scale);
  if (slides || flight_) {
    state_.sight = sight;
    keep_tracking();
  } else {
    fly_to(sight, Flight::Kind::turn);
  }
}

void Navigator::set_layer(std::size_t row, bool on) {
  state_.sight.layers[row] = on;
  // The air lifts what is seen through it.
  if (row == static_cast<std::size_t>(Layer::atmosphere)) keep_tracking();
}

void Navigator::toggle_annotations() {
  const LayerBits annotations = layers_in(LayerGroup::annotation, layer_rows);
  const LayerBits layers = state_.sight.layers.to_ullong();
  if (!hidden_annotations_ && (layers & annotations) != 0) {
    hidden_annotations_ = layers & annotations;
    state_.sight.layers = layers & ~annotations;
  } else {
    state_.sight.layers =
        (layers & ~annotations) | hidden_annotations_.value_or(default_layers(layer_rows) & annotations);
    hidden_annotations_.reset();
  }
}

}  // namespace orrery::scene::space
