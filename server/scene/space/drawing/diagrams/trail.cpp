#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/diagrams/diagrams.hpp"
#include "server/scene/space/drawing/diagrams/track.hpp"

namespace orrery::scene::space {
namespace {

Track::Against backdrop_of_trail(const Canvas& canvas, double days) {
  using enum Track::Against;
  const ViewState& view = canvas.view;
  if (object_of(canvas.library, view.target)->anchor() == view.anchor) return parent;
  if (!view.anchor.body() || view.anchor == sun_target) return stars;
  const bool within_a_day = days <= 1.001 * Seasons(canvas, view.anchor.index).solar_day_days();
  if (view.diagrams.hold == Hold::horizon) return within_a_day ? horizon : horizon_daily;
  if (!within_a_day || !is_on_ground(canvas.library, view)) return stars;
  return view.diagrams.holds_sky() ? stars_from_ground : horizon;
}

/// The time that it takes to go round its parent, at its present distance and speed.
double lap_days(const Canvas& canvas, const Target& target) {
  const auto object = object_of(canvas.library, target);
  const auto parent = object->parent();
  if (!parent || object->anchor() != target || object->absence(canvas.view.time)) return HUGE_VAL;
  const System truth(canvas.library, {.time = canvas.view.time, .anchor = *parent});
  const double speed_m_s = glm::distance(object->velocity_m_s(canvas.view.time),
                                         object_of(canvas.library, *parent)->velocity_m_s(canvas.view.time));
  return 2 * astro::pi * glm::length(truth.geometric_m(target)) / speed_m_s / astro::day_s;
}

}  // namespace

void draw_trail(Canvas& canvas) {
  constexpr double most_laps = 20;
  constexpr glm::vec3 coral{1, 0.58F, 0.42F};
  const ViewState& view = canvas.view;
  double days = view.diagrams.trail_s / astro::day_s;
  const Track::Against against = backdrop_of_trail(canvas, days);
  const bool is_own = against == Track::Against::parent;
  const Target target = is_own ? view.anchor : view.target;
  if (is_own && (is_on_ground(canvas.library, view) || !object_of(canvas.library, target)->parent())) return;

  double quickest_days = std::min(lap_days(canvas, target), lap_days(canvas, view.anchor));
  // A comet's time at one distance says little of its whole orbit, so small bodies are not cut short.
  if (target.kind != &sky::small_body_kind && view.anchor.kind != &sky::small_body_kind)
    days = std::min(days, most_laps * quickest_days);
  if (against == Track::Against::horizon) quickest_days = std::min(quickest_days, days);
  const int pieces = 24 + static_cast<int>(8 * std::min(days / quickest_days, most_laps));

  const Track track(canvas, target, against);
  const auto path = [&](double utc_days) { return track.at_m(utc_days); };
  const double now_days = view.time.utc_days;
  Pen pen(canvas);
  pen.curve(path, now_days, now_days - days, pieces, {coral, 0.9F});
  pen.curve(path, now_days, now_days + days, pieces, {coral, 0.55F});
  if (const glm::dvec3 end_m = path(now_days + days); !std::isnan(end_m.x))
    pen.arrowhead(end_m, end_m - path(now_days + days * (1 - 0.02 / pieces)), {coral, 0.9F});
  track.mark(pen, now_days - days, now_days + days, 26, {coral, 1});
  pen.finish();
}

}  // namespace orrery::scene::space
