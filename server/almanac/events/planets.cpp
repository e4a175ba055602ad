// Where the planets stand against the Sun and the stars.
#include <cmath>

#include <fmt/core.h>

#include "server/almanac/events/finders.hpp"
#include "server/almanac/roots.hpp"
#include "server/almanac/views.hpp"
#include "server/almanac/words.hpp"
#include "server/astro/units.hpp"
#include "server/sky/constellation_at.hpp"
#include "server/sky/wording.hpp"

namespace orrery::almanac {
namespace {

/// The target if it goes round the Sun, and else the planets.
std::vector<Target> wanderers(const Hunt& hunt, std::initializer_list<std::string_view> planets) {
  if (hunt.target && !hunt.target->body() &&
      object_of(hunt.watcher.library, *hunt.target)->parent() == sun_target)
    return {*hunt.target};
  std::vector<Target> bodies;
  for (const std::string_view slug : planets) bodies.push_back(hunt.watcher.body(slug));
  if (!hunt.target || !hunt.target->body()) return bodies;
  const assets::Body& body = hunt.watcher.library.bodies[hunt.target->index];
  if (body.parent == 0 && body.type != assets::BodyType::planet) return {*hunt.target};
  return bodies;
}

Event planet_event(const Hunt& hunt, std::string_view kind, const Target& planet, double utc_days,
                   std::string title, std::string_view remark, double fov_deg) {
  const assets::Library& library = hunt.watcher.library;
  const Moment moment = hunt.watcher.from_centre(utc_days);
  Event event{.kind = kind,
              .utc_days = utc_days,
              .title = std::move(title),
              .detail = std::string(remark),
              .link = view_link(hunt.watcher, planet, utc_days, fov_deg),
              .subjects = {planet},
              .figures = {{"elongationDeg", moment.apart_deg(planet, sun_target)}}};
  if (const auto magnitude = moment.magnitude(planet)) {
    event.detail += fmt::format(
        " It is in {}, at magnitude {:.1f}.",
        library.constellations[sky::constellation_at(library, moment.towards_m(planet))].name, *magnitude);
    event.figures.emplace_back("magnitude", *magnitude);
  }
  hunt.add_best_stage(event, planet, fov_deg);
  return event;
}

double east_of_sun_rad(const Moment& moment, const Target& planet) {
  return std::remainder(moment.longitude_rad(planet) - moment.longitude_rad(sun_target), 2 * astro::pi);
}

}  // namespace

void find_oppositions(Hunt& hunt) {
  const Watcher& watcher = hunt.watcher;
  for (const Target& planet : wanderers(hunt, {"mars", "jupiter", "saturn", "uranus", "neptune", "pluto"})) {
    const auto sine = [&](double days) {
      return std::sin(east_of_sun_rad(watcher.from_centre(days), planet));
    };
    for (const Crossing& crossing : crossings(sine, hunt.from_utc_days, hunt.to_utc_days, 40)) {
      const Moment moment = watcher.from_centre(crossing.days);
      if (std::cos(east_of_sun_rad(moment, planet)) > 0) continue;
      hunt.found.push_back(planet_event(hunt, "opposition", planet, crossing.days,
                                        fmt::format("{} at opposition", name_of(watcher.library, planet)),
                                        "It is opposite the Sun, and so about its nearest and brightest.",
                                        fitting_fov_deg(moment, planet)));
    }
  }
}

void find_elongations(Hunt& hunt) {
  const Watcher& watcher = hunt.watcher;
  for (const Target& planet : {watcher.body("mercury"), watcher.body("venus")}) {
    const auto less_deg = [&](double days) {
      return -watcher.from_centre(days).apart_deg(planet, sun_target);
    };
    for (const double days : minima(less_deg, hunt.from_utc_days, hunt.to_utc_days, 8, -10)) {
      const bool east = east_of_sun_rad(watcher.from_centre(days), planet) > 0;
      Event event = planet_event(
          hunt, "greatest-elongation", planet, days,
          fmt::format("{} at greatest {} elongation", name_of(watcher.library, planet),
                      east ? "evening" : "morning"),
          fmt::format("It is {:.1f}° {} of the Sun.", -less_deg(days), east ? "east" : "west"), 60);
      event.type = east ? "east" : "west";
      hunt.found.push_back(std::move(event));
    }
  }
}

void find_stations(Hunt& hunt) {
  const Watcher& watcher = hunt.watcher;
  for (const Target& planet :
       wanderers(hunt, {"mercury", "venus", "mars", "jupiter", "saturn", "uranus", "neptune"})) {
    const auto eastwards_rad = [&](double days) {
      return std::remainder(watcher.from_centre(days + 0.05).longitude_rad(planet) -
                                watcher.from_centre(days - 0.05).longitude_rad(planet),
                            2 * astro::pi);
    };
    const double step_days = planet == watcher.body("mercury") ? 12 : 25;
    for (const auto [days, direct] :
         crossings(eastwards_rad, hunt.from_utc_days, hunt.to_utc_days, step_days)) {
      Event event = planet_event(hunt, "station", planet, days,
                                 fmt::format("{} stands still", name_of(watcher.library, planet)),
                                 direct ? "It ends its backward loop, and moves east among the stars again."
                                        : "It begins its backward loop, westwards among the stars.",
                                 40);
      event.type = direct ? "direct" : "retrograde";
      hunt.found.push_back(std::move(event));
    }
  }
}

}  // namespace orrery::almanac
