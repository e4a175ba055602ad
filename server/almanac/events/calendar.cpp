// The rounds of the month and the year.
#include "server/astro/calendar.hpp"

#include <array>
#include <cmath>

#include <fmt/core.h>

#include "server/almanac/events/finders.hpp"
#include "server/almanac/lunations.hpp"
#include "server/almanac/roots.hpp"
#include "server/almanac/views.hpp"
#include "server/almanac/words.hpp"
#include "server/astro/units.hpp"
#include "server/sky/wording.hpp"

namespace orrery::almanac {
namespace {

constexpr double moon_fov_deg = 1.5;
constexpr double tropical_year_days = 365.2422;

/// From the true equinox, where the Earth's equator crosses the ecliptic.
double sun_longitude_rad(const Watcher& watcher, double utc_days) {
  const Moment moment = watcher.from_centre(utc_days);
  const glm::dvec3 ecliptic_pole = astro::icrf_from_ecliptic(moment.time())[2];
  const glm::dvec3 equinox =
      glm::cross(moment.system().body(watcher.earth.index).icrf_from_body[2], ecliptic_pole);
  const glm::dvec3 sun_m = moment.towards_m(sun_target);
  return std::atan2(glm::dot(sun_m, glm::cross(ecliptic_pole, equinox)), glm::dot(sun_m, equinox));
}

void add_apsides(Hunt& hunt, std::string_view kind, const Target& other, double sign,
                 std::string_view title) {
  if (!hunt.wants(kind)) return;
  const Watcher& watcher = hunt.watcher;
  const bool of_moon = other == watcher.moon;
  const astro::Orbit& orbit = watcher.library.bodies[(of_moon ? other : watcher.earth).index].orbit;
  const auto distance_m = [&](double days) {
    return glm::length(astro::position_m(orbit, astro::Instant::from_utc(days).tdb_days));
  };
  // The turn is so flat that the distance's slope gives it better than the distance does.
  const auto growth_m = [&](double days) {
    return sign * (distance_m(days + 0.02) - distance_m(days - 0.02));
  };
  for (const auto [days, rising] :
       crossings(growth_m, hunt.from_utc_days, hunt.to_utc_days, of_moon ? 8 : 60)) {
    if (!rising) continue;
    hunt.found.push_back(
        {.kind = kind,
         .utc_days = days,
         .title = std::string(title),
         .detail = fmt::format("{} is {} away.", sky::capitalised(watcher.in_sentence(other)),
                               sky::length_in_words(distance_m(days), 4)),
         .link = of_moon
                     ? view_link(watcher, other, days, moon_fov_deg)
                     : fmt::format("sun@90,0,450Gm;t={};fov=45deg;belt=0;time:pause", astro::iso_text(days)),
         .subjects = {other},
         .figures = {{"distanceKm", distance_m(days) / 1e3}}});
  }
}

}  // namespace

void find_phases(Hunt& hunt) {
  struct Row {
    Phase phase;
    std::string_view kind;
    std::string_view title;
    std::string_view detail;
  };
  constexpr auto rows = std::to_array<Row>({
      {Phase::new_moon, "new-moon", "New Moon",
       "The Moon is near the Sun and unseen, so the nights are darkest."},
      {Phase::first_quarter, "first-quarter", "First quarter",
       "A half Moon in the evening, with its craters at their clearest."},
      {Phase::full_moon, "full-moon", "Full Moon",
       "The Moon is opposite the Sun, and its light hides faint things."},
      {Phase::last_quarter, "last-quarter", "Last quarter",
       "A half Moon in the morning, which leaves the evening dark."},
  });
  const Watcher& watcher = hunt.watcher;
  for (const Row& row : rows) {
    if (!hunt.wants(row.kind)) continue;
    // A new Moon shows nothing from the ground, so its view is from above the air, with the Sun beside it.
    const bool is_new = row.phase == Phase::new_moon;
    for (const double days : phase_times(watcher, row.phase, hunt.from_utc_days, hunt.to_utc_days)) {
      Event event{.kind = row.kind,
                  .utc_days = days,
                  .title = std::string(row.title),
                  .detail = std::string(row.detail),
                  .link = is_new ? view_link({watcher.library, std::nullopt}, watcher.moon, days, 15)
                                 : view_link(watcher, watcher.moon, days, moon_fov_deg),
                  .subjects = {watcher.moon}};
      if (!is_new) hunt.add_best_stage(event, watcher.moon, moon_fov_deg);
      hunt.found.push_back(std::move(event));
    }
  }
}

void find_seasons(Hunt& hunt) {
  constexpr double first_equinox_days = 78.816;
  constexpr double season_days = tropical_year_days / 4;
  constexpr auto titles = std::to_array<std::string_view>(
      {"March equinox", "June solstice", "September equinox", "December solstice"});
  constexpr auto details = std::to_array<std::string_view>(
      {"The Sun crosses the equator: spring begins in the north, and autumn in the south.",
       "The longest day in the north, and the shortest in the south.",
       "The Sun crosses the equator: autumn begins in the north, and spring in the south.",
       "The shortest day in the north, and the longest in the south."});
  const auto season_of = [&](double days) { return std::lround((days - first_equinox_days) / season_days); };
  for (long season = season_of(hunt.from_utc_days); season <= season_of(hunt.to_utc_days); ++season) {
    const auto quarter = static_cast<std::size_t>((season % 4 + 4) % 4);
    const auto miss_rad = [&](double days) {
      return std::remainder(
          sun_longitude_rad(hunt.watcher, days) - static_cast<double>(quarter) * astro::pi / 2,
          2 * astro::pi);
    };
    const double days = zero_near(miss_rad, first_equinox_days + static_cast<double>(season) * season_days,
                                  2 * astro::pi / tropical_year_days);
    // From the side, where the edge of the night shows how the axis leans.
    hunt.found.push_back({.kind = quarter % 2 == 0 ? "equinox" : "solstice",
                          .utc_days = days,
                          .title = std::string(titles.at(quarter)),
                          .detail = std::string(details.at(quarter)),
                          .link = fmt::format("earth@0,80,20Mm;frame=sun;t={};fov=45deg;s=o;time:pause",
                                              astro::iso_text(days)),
                          .subjects = {sun_target}});
  }
}

void find_apsides(Hunt& hunt) {
  add_apsides(hunt, "perihelion", sun_target, 1, "The Earth is nearest the Sun");
  add_apsides(hunt, "aphelion", sun_target, -1, "The Earth is furthest from the Sun");
  add_apsides(hunt, "perigee", hunt.watcher.moon, 1, "The Moon is nearest");
  add_apsides(hunt, "apogee", hunt.watcher.moon, -1, "The Moon is furthest");
}

}  // namespace orrery::almanac
