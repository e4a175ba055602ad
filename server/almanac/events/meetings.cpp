// One thing close to another, or in front of it.
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "server/almanac/events/finders.hpp"
#include "server/almanac/rising.hpp"
#include "server/almanac/roots.hpp"
#include "server/almanac/views.hpp"
#include "server/almanac/words.hpp"
#include "server/astro/angles.hpp"
#include "server/astro/units.hpp"
#include "server/sky/ground.hpp"
#include "server/sky/wording.hpp"

namespace orrery::almanac {
namespace {

/// Nearer to the Sun, nothing is seen.
constexpr double glare_deg = 12;

std::vector<Target> planets_to(const Watcher& watcher, std::size_t count) {
  constexpr auto slugs =
      std::to_array<std::string_view>({"mercury", "venus", "mars", "jupiter", "saturn", "uranus", "neptune"});
  std::vector<Target> planets;
  for (const std::string_view slug : std::span(slugs).first(count)) planets.push_back(watcher.body(slug));
  return planets;
}

/// The stars that the Moon can reach.
std::vector<Target> zodiacal_stars(const Hunt& hunt, double faintest_mag) {
  const assets::Library& library = hunt.watcher.library;
  const auto time = astro::Instant::from_utc(hunt.from_utc_days);
  const glm::dvec3 pole = astro::icrf_from_ecliptic(time)[2];
  std::vector<Target> stars;
  for (int star = 0; library.stars[star].magnitude < faintest_mag; ++star) {
    const glm::dvec3 direction = glm::normalize(library.stars[star].position_at(time.tdb_days));
    if (std::abs(glm::dot(direction, pole)) < std::sin(6.6 * astro::degree))
      stars.push_back(sky::star_target(star));
  }
  return stars;
}

struct Approach {
  Target one;
  Target other;
  double utc_days;
};

/// When each of `movers` passes within `within_deg` of each later one and of `others`, as seen from the
/// Earth's centre. No pair may close by more than `most_deg` in half a step.
std::vector<Approach> approaches(const Hunt& hunt, std::vector<Target> targets,
                                 const std::vector<Target>& others, double step_days, double within_deg,
                                 double most_deg) {
  const std::size_t movers = targets.size();
  targets.insert(targets.end(), others.begin(), others.end());
  // All pairs share each step's directions.
  const auto directions_at = [&](long step) {
    const Moment moment = hunt.watcher.from_centre(static_cast<double>(step) * step_days);
    std::vector<glm::dvec3> directions;
    directions.reserve(targets.size());
    for (const Target& target : targets) directions.push_back(glm::normalize(moment.towards_m(target)));
    return directions;
  };
  std::vector<Approach> found;
  const double least_cosine = std::cos((within_deg + most_deg) * astro::degree);
  long step = std::lround(hunt.from_utc_days / step_days) - 1;
  for (std::array seen{directions_at(step - 1), directions_at(step), directions_at(step + 1)};
       static_cast<double>(step - 2) * step_days < hunt.to_utc_days; ++step) {
    const double days = static_cast<double>(step) * step_days;
    for (std::size_t a = 0; a < movers; ++a) {
      for (std::size_t b = a + 1; b < targets.size(); ++b) {
        const auto cosine = [&](std::size_t at) { return glm::dot(seen.at(at)[a], seen.at(at)[b]); };
        if (cosine(1) < least_cosine || cosine(1) <= cosine(0) || cosine(1) < cosine(2)) continue;
        const auto squared = [&](double t) {
          return std::pow(hunt.watcher.from_centre(t).apart_deg(targets[a], targets[b]), 2);
        };
        const double least_days = least_between(squared, days - step_days, days + step_days);
        if (squared(least_days) < within_deg * within_deg)
          found.push_back({targets[a], targets[b], least_days});
      }
    }
    std::ranges::rotate(seen, seen.begin() + 1);
    seen.back() = directions_at(step + 2);
  }
  return found;
}

std::vector<Approach> approaches_of_moon(const Hunt& hunt, const std::vector<Target>& others,
                                         double within_deg) {
  return approaches(hunt, {hunt.watcher.moon}, others, 4, within_deg, 32);
}

/// A nearer disc that passes over a further one, for one watcher.
struct Passage {
  const Watcher& watcher;
  Target front;
  Target back;
  double middle_days = 0;
  double reach_days = 0;  ///< More than half of the longest.

  /// `back_side` is 1 for the outer contacts, -1 for the inner ones, and 0 for the further one's centre.
  double gap_deg(double days, int back_side) const {
    const Moment moment = watcher.at(days);
    return moment.apart_deg(front, back) -
           std::abs(moment.radius_deg(front) + back_side * moment.radius_deg(back));
  }
  std::optional<std::pair<double, double>> contacts(int back_side) const {
    const auto gap = [&](double days) { return gap_deg(days, back_side); };
    if (gap(middle_days) >= 0) return std::nullopt;
    return std::pair(zero_between(gap, middle_days - reach_days, middle_days),
                     zero_between(gap, middle_days, middle_days + reach_days));
  }
};

Passage passage_near(const Watcher& watcher, const Target& front, const Target& back, double days,
                     double reach_days) {
  const auto squared = [&](double t) { return std::pow(watcher.at(t).apart_deg(front, back), 2); };
  return {watcher, front, back, least_between(squared, days - reach_days, days + reach_days), reach_days};
}

/// The place on the Earth from which the Moon is nearest to being in line with the target.
Lookout lookout_behind_moon(const Watcher& watcher, const Target& target, double utc_days) {
  const Moment moment = watcher.from_centre(utc_days);
  const sky::Ground ground(watcher.library, moment.system().observer());
  const glm::dvec3 moon_m = moment.towards_m(watcher.moon);
  const glm::dvec3 along = glm::normalize(moment.towards_m(target));
  glm::dvec3 across = (moon_m - along * glm::dot(moon_m, along)) / ground.radius_m();
  across *= std::min(1.0, 0.99 / glm::length(across));
  const protocol::Coordinates place =
      ground.coordinates((across + along * std::sqrt(1 - glm::dot(across, across))) * ground.radius_m());
  return read_lookout(watcher.library, fmt::format("{:.2f},{:.2f}", place.latitude_deg, place.longitude_deg));
}

void add_occultation(Hunt& hunt, const Approach& approach) {
  constexpr double fov_deg = 1.2;
  const Target& hidden = approach.other;
  const Watcher watcher =
      hunt.watcher.lookout
          ? hunt.watcher
          : Watcher(hunt.watcher.library, lookout_behind_moon(hunt.watcher, hidden, approach.utc_days));
  const Passage passage = passage_near(watcher, watcher.moon, hidden, approach.utc_days, 0.15);
  const auto contacts = passage.contacts(0);
  if (!contacts) return;
  // By day a telescope shows the brightest, and nothing else.
  const auto is_seen = [&](double days) {
    const Moment moment = watcher.at(days);
    return moment.true_altitude_deg(hidden) > 1 &&
           (moment.magnitude(hidden) < 1.5 || moment.true_altitude_deg(sun_target) < -6);
  };
  const auto [begins, ends] = *contacts;
  if (!is_seen(begins) && !is_seen(ends)) return;
  const double days = is_seen(begins) ? begins : ends;
  // At the very contact there is nothing left to see.
  const double shown_days = days + (days == begins ? -30 : 30) / astro::day_s;
  const bool by_day = watcher.at(days).true_altitude_deg(sun_target) > -3;
  const std::string name = name_of(watcher.library, hidden);
  Event event{.kind = "occultation",
              .utc_days = days,
              .title = fmt::format("The Moon covers {}", name),
              .detail = fmt::format("From {} it is hidden for {}{}.", watcher.lookout->name,
                                    span_in_words(ends - begins), by_day ? ", in daylight" : ""),
              .link = ground_link(watcher, hidden, shown_days, fov_deg),
              .subjects = {watcher.moon, hidden},
              .at_the_sun = by_day};
  if (hunt.watcher.lookout) {
    event.stages = {hunt.stage("c1", fmt::format("{} disappears", name), hidden, begins, fov_deg),
                    hunt.stage("c4", fmt::format("{} reappears", name), hidden, ends, fov_deg)};
  }
  hunt.found.push_back(std::move(event));
}

void add_solar_transit(Hunt& hunt, const Target& planet, double near_days) {
  constexpr double fov_deg = 0.8;
  const Watcher& watcher = hunt.watcher;
  const Passage passage = passage_near(watcher, planet, sun_target, near_days, 0.25);
  const auto outer = passage.contacts(1);
  if (!outer) return;
  const double days = passage.middle_days;
  const std::string name = name_of(watcher.library, planet);
  Event event{.kind = "solar-transit",
              .utc_days = days,
              .title = fmt::format("{} crosses the Sun", name),
              .detail = fmt::format("A small black dot on the Sun, for {}.",
                                    span_in_words(outer->second - outer->first)),
              .link = view_link(watcher, sun_target, days, fov_deg),
              .subjects = {planet, sun_target},
              .figures = {{"separationDeg", watcher.at(days).apart_deg(planet, sun_target)}},
              .at_the_sun = true};
  const auto add = [&](std::string_view contact, const char* label, double at_days) {
    event.stages.push_back(hunt.stage(contact, label, sun_target, at_days, fov_deg));
  };
  const auto inner = passage.contacts(-1);
  add("c1", "Transit begins", outer->first);
  if (inner) add("c2", "Wholly on the Sun", inner->first);
  add("", "Greatest", days);
  if (inner) add("c3", "Begins to leave", inner->second);
  add("c4", "Transit ends", outer->second);
  if (!watcher.lookout || stretch_in_sight(watcher, sun_target, outer->first, outer->second))
    hunt.found.push_back(std::move(event));
}

}  // namespace

void find_conjunctions(Hunt& hunt) {
  const Watcher& watcher = hunt.watcher;
  std::vector<Approach> close = approaches(hunt, planets_to(watcher, 7), zodiacal_stars(hunt, 1.5), 4, 2, 7);
  for (const Approach& approach : approaches_of_moon(hunt, planets_to(watcher, 5), 3))
    close.push_back(approach);
  for (auto [one, other, days] : close) {
    const Moment moment = watcher.from_centre(days);
    if (moment.apart_deg(one, sun_target) < glare_deg) continue;
    const double apart_deg = moment.apart_deg(one, other);
    // The Moon moves its own width in an hour, and its parallax is a degree.
    const bool with_moon = one == watcher.moon;
    const double fov_deg = with_moon ? 20 : std::max(5 * apart_deg, 2.0);
    Event event{.kind = "conjunction",
                .utc_days = days,
                .title = fmt::format("{} passes {}", sky::capitalised(watcher.in_sentence(one)),
                                     watcher.in_sentence(other)),
                .detail = fmt::format("They are {} apart{}.", angle_in_words(apart_deg),
                                      with_moon ? ", as seen from the Earth's centre" : ""),
                .link = view_link(watcher, other, days, fov_deg),
                .subjects = {one, other},
                .figures = {{"separationDeg", apart_deg}}};
    hunt.add_best_stage(event, other, fov_deg);
    hunt.found.push_back(std::move(event));
  }
}

void find_occultations(Hunt& hunt) {
  // Somewhere on the Earth the lesser stars are covered every few days.
  std::vector<Target> hidden = zodiacal_stars(hunt, hunt.watcher.lookout ? 3 : 1.5);
  for (const Target& planet : planets_to(hunt.watcher, hunt.watcher.lookout ? 7 : 5))
    hidden.push_back(planet);
  for (const Approach& approach : approaches_of_moon(hunt, hidden, 1.35)) {
    if (hunt.watcher.from_centre(approach.utc_days).apart_deg(approach.other, sun_target) > glare_deg)
      add_occultation(hunt, approach);
  }
}

void find_solar_transits(Hunt& hunt) {
  for (const auto& [planet, sun, days] :
       approaches(hunt, planets_to(hunt.watcher, 2), {sun_target}, 10, 0.3, 13)) {
    const Moment moment = hunt.watcher.from_centre(days);
    if (sun == sun_target && glm::length(moment.towards_m(planet)) < glm::length(moment.towards_m(sun)))
      add_solar_transit(hunt, planet, days);
  }
}

}  // namespace orrery::almanac
