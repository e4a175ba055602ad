#include "server/scene/space/drawing/diagrams/track.hpp"

#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/diagrams/dated_marks.hpp"
#include "server/scene/space/reports/nearby.hpp"

namespace orrery::scene::space {

Seasons::Seasons(const Canvas& canvas, int body)
    : pole(canvas.body(body).seen.icrf_from_body[2]),
      spin_rad_day(astro::spin_rad_day(canvas.library.bodies[body].rotation)) {
  int planet = body;
  while (canvas.library.bodies[planet].parent > 0) planet = canvas.library.bodies[planet].parent;
  const astro::StateVector state =
      astro::state(canvas.library.bodies[planet].orbit, canvas.view.time.tdb_days);
  orbit_pole = glm::normalize(glm::cross(state.position_m, state.velocity_m_s));
  year_days = canvas.library.bodies[planet].period_days;
  // The Earth's mean Sun is what our clocks keep to.
  sun_rad_day = sky::body_target(body) == sky::earth_target(canvas.library)
                    ? spin_rad_day - 2 * astro::pi
                    : std::copysign(2 * astro::pi / year_days, glm::dot(pole, orbit_pole));
}

double Seasons::solar_day_days() const { return 2 * astro::pi / std::abs(spin_rad_day - sun_rad_day); }

Track::Track(const Canvas& canvas, const Target& target, Against against)
    : canvas_(canvas),
      target_(target),
      against_(against),
      object_(object_of(canvas.library, target)),
      anchor_(object_of(canvas.library, canvas.view.anchor)) {
  if (against == Against::parent) {
    parent_m_ = -canvas.view.offset_m - from_parent_m(canvas.view.time);
  } else if (against != Against::stars) {
    const Seasons seasons(canvas, canvas.view.anchor.index);
    pole_ = seasons.pole;
    turn_rad_day_ = against == Against::horizon_daily ? seasons.sun_rad_day : seasons.spin_rad_day;
  }
}

glm::dvec3 Track::from_parent_m(const astro::Instant& time) const {
  const sky::Observer at_parent{
      .time = time, .anchor = object_->parent().value_or(sun_target), .scale = canvas_.view.scale};
  return System(canvas_.library, at_parent).geometric_m(target_);
}

glm::dvec3 Track::at_m(double utc_days) const {
  const ViewState& view = canvas_.view;
  const double later_days = utc_days - view.time.utc_days;
  const astro::Instant time = view.time.earlier_by(-later_days * astro::day_s);
  if (object_->absence(time) || anchor_->absence(time)) return Pen::nowhere;
  if (against_ == Against::parent) return parent_m_ + from_parent_m(time);

  const glm::dmat3 turn = turn_about(pole_, turn_rad_day_ * later_days);
  const sky::Observer observer{time, view.anchor, turn * view.offset_m, view.scale};
  const glm::dvec3 seen_m = object_->position_m(System(canvas_.library, observer)) - observer.offset_m;
  return canvas_.lens.seen(against_ == Against::stars_from_ground ? seen_m : seen_m * turn);
}

void Track::mark(Pen& pen, double from_days, double to_days, int most, const glm::vec4& ink,
                 std::optional<Pen::Side> side) const {
  const std::string_view zone = time_zone_of(canvas_.library, canvas_.view);
  for (const DatedMark& mark : dated_marks(from_days, to_days, most, zone)) {
    const glm::dvec3 point_m = at_m(mark.utc_days);
    if (std::isnan(point_m.x) || !canvas_.on_screen(point_m, 10)) continue;
    const glm::dvec3 onwards_m = at_m(mark.utc_days + 1e-4 * (to_days - from_days)) - point_m;
    pen.dot(point_m, ink, mark.major ? 3.2F : 2.4F);
    pen.label(mark.text, point_m, ink, side.value_or(pen.side_off_line(point_m, onwards_m)),
              diagram_rank - (mark.major ? 2 : 4));
  }
}

}  // namespace orrery::scene::space
