#include "server/scene/globe/globe_view.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "render/picture/picture.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/easing.hpp"
#include "server/scene/globe/commands.hpp"
#include "server/scene/globe/eclipse_map.hpp"
#include "server/scene/globe/links.hpp"
#include "server/scene/globe/painter.hpp"
#include "server/sky/wording.hpp"

namespace orrery::scene::globe {
namespace {

constexpr double unroll_duration_s = 1.4;

std::string point_in_words(const picture::GlobePoint& point) {
  const long north = std::lround(point.latitude_rad / astro::degree);
  const long east = std::lround(std::remainder(point.longitude_rad / astro::degree, 360));
  return fmt::format("{}° {}, {}° {}", std::abs(north), north < 0 ? "south" : "north", std::abs(east),
                     east < 0 ? "west" : "east");
}

}  // namespace

Outcome GlobeView::apply(const protocol::Input& input, const Context& context) {
  if (const auto* given = std::get_if<protocol::Command>(&input)) return command(*given, context);
  if (const auto* key = std::get_if<protocol::Key>(&input)) {
    const auto bound = command_for_key(*key, command_rows(), layer_rows);
    return bound ? command(*bound, context) : Outcome{.changed = false};
  }
  if (const auto* moved = std::get_if<protocol::Drag>(&input)) {
    drag(*moved, context.viewport);
    return {};
  }
  if (const auto* zoom = std::get_if<protocol::Zoom>(&input)) {
    state_.zoom = std::clamp(state_.zoom * zoom->factor, least_zoom, most_zoom);
    return {};
  }
  if (const auto* click = std::get_if<protocol::Click>(&input))
    return {.reply = eclipse_spot_at(state_, shape(context.viewport), {click->at.x, click->at.y}),
            .changed = false};
  return {.changed = false};
}

Outcome GlobeView::command(const protocol::Command& command, const Context& context) {
  const State before = state_;
  Outcome outcome = carry_out(command, state_, context.unix_s);
  if (state_.planet == before.planet) glide_.jumped(before.pose(), state_.pose());
  return outcome;
}

/// The ground in the middle follows the pointer.
void GlobeView::drag(const protocol::Drag& drag, const picture::Viewport& viewport) {
  const picture::GlobeShape seen = shape(viewport);
  const glm::dvec2 moved = glm::dvec2(drag.dx, drag.dy) / seen.radius;
  if (state_.shows(Layer::flat)) {
    const glm::dvec2 on_map = moved / picture::mollweide_axes;
    const double slack = std::max(1 - 1 / state_.zoom, 0.0);
    const double from = std::clamp(picture::to_mollweide(state_.middle).y, -slack, slack);
    const double to = std::clamp(from + on_map.y, -slack, slack);
    const double north_rad =
        slack > 0 ? picture::from_mollweide({0, to})->latitude_rad - state_.middle.latitude_rad : 0;
    turn_view(state_, north_rad, -astro::pi * on_map.x / std::sqrt(1 - to * to));
    return;
  }
  const double cosine = std::cos(seen.roll_rad);
  const double sine = std::sin(seen.roll_rad);
  // Near a pole the parallels are too short to follow, so the globe turns like a wheel.
  const double parallel = std::max(std::cos(state_.middle.latitude_rad), 0.5);
  turn_view(state_, moved.y * cosine + moved.x * sine, (moved.y * sine - moved.x * cosine) / parallel);
}

void GlobeView::advance(double elapsed_s, const Context& context) {
  glide_.advance(elapsed_s);
  const double most = elapsed_s / unroll_duration_s;
  unrolled_ = std::clamp(flat_goal(), unrolled_ - most, unrolled_ + most);
  if (state_.spinning()) {
    // The planet turns under the viewer and the Sun alike, so the day side stays in sight.
    const double turn_rad = state_.spin_deg_s * astro::degree * elapsed_s;
    const picture::GlobePoint sun = state_.sun();
    state_.moved_sun = {sun.latitude_rad, std::remainder(sun.longitude_rad - turn_rad, 2 * astro::pi)};
    turn_view(state_, 0, -turn_rad);
    spun_rad_ -= turn_rad;
  }
  if (!state_.moved_sun || state_.clock.live()) state_.clock.advance(elapsed_s, context.unix_s);
}

void GlobeView::arrive_from(const View& earlier) {
  const auto* globe = dynamic_cast<const GlobeView*>(&earlier);
  if (!globe || globe->state_.planet != state_.planet) return;
  glide_.jumped(globe->glide_.shown(globe->state_.pose()), state_.pose());
  unrolled_ = globe->unrolled_;
  spun_rad_ = globe->spun_rad_;
}

picture::GlobeShape GlobeView::shape(const picture::Viewport& viewport) const {
  return lay_out(glide_.shown(state_.pose()), eased(unrolled_), viewport);
}

double GlobeView::seconds_until_moved(const picture::Viewport& viewport) const {
  if (in_transit()) return 0;
  double rate_rad_s = 0;
  if (state_.spinning()) {
    rate_rad_s = state_.spin_deg_s * astro::degree;
  } else if (!state_.moved_sun && !state_.clock.paused()) {
    constexpr double probe_s = 60;
    const picture::GlobePoint later =
        state_.atlas->sun_over(*state_.planet, state_.clock.utc_days() + probe_s / astro::day_s);
    rate_rad_s = glm::distance(later.direction(), state_.sun().direction()) / probe_s * state_.clock.rate();
  }
  if (rate_rad_s == 0) return std::numeric_limits<double>::infinity();
  // On a wall of LEDs half a pixel is a continent's width, and each small turn shows in the averages.
  constexpr double least_radius_px = 120;
  return 0.5 /
         (std::max(shape(viewport).radius * viewport.pixel_ratio(), least_radius_px) * std::abs(rate_rad_s));
}

picture::Picture GlobeView::picture(const picture::Viewport& viewport, picture::Detail detail) const {
  return paint(state_, glide_.shown(state_.pose()), eased(unrolled_), viewport, detail);
}

Viewpoint GlobeView::viewpoint(const picture::Viewport& viewport) const {
  picture::GlobeShape seen = shape(viewport);
  Viewpoint viewpoint{sky_camera(state_, glide_.shown(state_.pose()), seen, viewport)};
  // The spin is left out, since the night side does not go round with it.
  seen.middle.longitude_rad = std::remainder(seen.middle.longitude_rad - spun_rad_, 2 * astro::pi);
  if (unrolled_ == 1) {
    viewpoint.map = {seen.centre, seen.radius * picture::mollweide_axes.x, seen.middle.longitude_rad};
    return viewpoint;
  }
  // From so far, rays are as good as parallel. While it unrolls it has no simple shape.
  constexpr double distance = 1000;
  const glm::dmat3 axes = seen.body_from_eye();
  viewpoint.near = {.id = std::bit_cast<std::uint64_t>(unrolled_),
                    .camera = {axes, seen.centre, seen.radius * distance},
                    .eye = axes[2] * distance,
                    .ball = StandIn::Ball{.halo = 1.08}};
  return viewpoint;
}

double GlobeView::subject_px(const picture::Viewport& viewport) const {
  return shape(viewport).radius * (state_.shows(Layer::flat) ? picture::mollweide_axes.x : 1);
}

std::string GlobeView::link(LinkTime time) const { return write_state(state_, time); }

std::string GlobeView::utc() const { return astro::iso_text(state_.clock.utc_days()); }

std::string GlobeView::description() const {
  const assets::Body& body = *state_.planet->body;
  const std::string name = sky::name_in_sentence(body);
  const bool flat = state_.shows(Layer::flat);
  const std::string light = state_.shows(Layer::night)
                                ? "with the Sun overhead at " + point_in_words(state_.sun())
                                : "in daylight everywhere";
  return fmt::format("A {} of {}, centred on {}, {}.", flat ? "Mollweide map" : "globe", name,
                     point_in_words({flat ? 0 : state_.middle.latitude_rad, state_.middle.longitude_rad}),
                     light);
}

nlohmann::json GlobeView::status() const {
  nlohmann::json layers;
  for (std::size_t i = 0; i < layer_rows.size(); ++i) {
    layers[std::string(layer_rows[i].id)] = state_.shows(static_cast<Layer>(i));
  }
  return {{"planet", {{"id", state_.planet->body->slug}, {"name", state_.planet->body->name}}},
          {"spin", state_.spin_deg_s},
          {"paused", state_.clock.paused()},
          {"clock", state_.clock.status()},
          {"sunMoved", state_.moved_sun || state_.spinning()},
          {"layers", layers}};
}

}  // namespace orrery::scene::globe
