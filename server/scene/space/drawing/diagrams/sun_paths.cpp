#include <cmath>
#include <vector>

#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/diagrams/dated_marks.hpp"
#include "server/scene/space/drawing/diagrams/diagrams.hpp"
#include "server/scene/space/drawing/diagrams/track.hpp"

namespace orrery::scene::space {
namespace {

constexpr glm::vec4 sun_path_ink{1, 0.82F, 0.25F, 0.95F};

/// From `from` round to `to`, within half a turn of 0.
double turn_rad_about(const glm::dvec3& pole, const glm::dvec3& from, const glm::dvec3& to) {
  return std::atan2(glm::dot(pole, glm::cross(from, to)),
                    glm::dot(across(pole, from), to) * glm::length(from - pole * glm::dot(pole, from)));
}

/// When the Sun is so far past the northward equinox, for the first time in this year of the calendar.
double season_days(const Canvas& canvas, const Seasons& seasons, double past_rad) {
  const double now_days = canvas.view.time.utc_days;
  const glm::dvec3 goal =
      turn_about(seasons.orbit_pole, past_rad) * glm::cross(seasons.pole, seasons.orbit_pole);
  const astro::Calendar calendar = astro::calendar_in_use(now_days);
  double days =
      astro::utc_days_from_civil({.year = astro::civil_from_utc_days(now_days, calendar).year}, calendar);
  for (int round = 0; round < 6; ++round) {
    const glm::dvec3 sun_m = -canvas.system.heliocentric_m(canvas.view.anchor.index, days);
    double left_rad = turn_rad_about(seasons.orbit_pole, sun_m, goal);
    if (round == 0 && left_rad < 0) left_rad += 2 * astro::pi;
    days += left_rad / (2 * astro::pi) * seasons.year_days;
  }
  return days;
}

/// A moment of each day that is asked for.
std::vector<double> sun_path_days(const Canvas& canvas, const Seasons& seasons) {
  const ViewState& view = canvas.view;
  std::vector<double> days;
  const auto add_season = [&](double past_deg) {
    if (std::isfinite(seasons.year_days))
      days.push_back(season_days(canvas, seasons, past_deg * astro::degree));
  };
  for (const SunDay& day : view.diagrams.sun_paths) {
    if (day.kind == SunDay::Kind::today) days.push_back(view.time.utc_days);
    if (day.kind == SunDay::Kind::equinox) add_season(0);
    if (day.kind == SunDay::Kind::solstices) {
      add_season(90);
      add_season(270);
    }
    if (day.kind == SunDay::Kind::date)
      days.push_back(day.noon_utc_days -
                     Ground(canvas.library, view).coordinates(view.offset_m).longitude_deg / 360);
  }
  return days;
}

}  // namespace

void draw_sun_paths(Canvas& canvas) {
  const ViewState& view = canvas.view;
  if (!view.anchor.body()) return;
  const Seasons seasons(canvas, view.anchor.index);
  const double day_days = seasons.solar_day_days();
  if (!std::isfinite(day_days)) return;
  const double east_days = Ground(canvas.library, view).coordinates(view.offset_m).longitude_deg / 360;
  const Track track(canvas, sun_target, Track::Against::horizon);
  Pen pen(canvas);
  for (const double days : sun_path_days(canvas, seasons)) {
    // The Sun goes round the other way from the ground.
    const double noon_days = days + turn_rad_about(seasons.pole, view.offset_m, track.at_m(days)) /
                                        (seasons.spin_rad_day - seasons.sun_rad_day);
    const double from_days = noon_days - day_days / 2;
    pen.curve([&](double time) { return track.at_m(time); }, from_days, from_days + day_days, 24,
              sun_path_ink);
    pen.label(short_date(noon_days + east_days), track.at_m(noon_days), sun_path_ink, Pen::Side::above,
              rank::target + 1);
    track.mark(pen, from_days, from_days + day_days, 25, sun_path_ink, Pen::Side::below);
  }
  pen.finish();
}

void draw_analemma(Canvas& canvas) {
  const ViewState& view = canvas.view;
  if (!view.anchor.body()) return;
  const double year_days = Seasons(canvas, view.anchor.index).year_days;
  if (!std::isfinite(year_days)) return;
  const Track track(canvas, sun_target, Track::Against::horizon_daily);
  const double from_days = view.time.utc_days - year_days / 2;
  Pen pen(canvas);
  pen.curve([&](double time) { return track.at_m(time); }, from_days, from_days + year_days, 32,
            sun_path_ink);
  track.mark(pen, from_days, from_days + year_days, 13, sun_path_ink);
  pen.finish();
}

}  // namespace orrery::scene::space
