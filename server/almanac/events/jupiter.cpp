#include <cmath>

#include <fmt/core.h>

#include "server/almanac/events/finders.hpp"
#include "server/almanac/roots.hpp"
#include "server/almanac/views.hpp"
#include "server/almanac/words.hpp"
#include "server/astro/units.hpp"
#include "server/sky/wording.hpp"

namespace orrery::almanac {
namespace {

/// A moon against Jupiter's disc, for the Earth or the Sun. Lengths are in the planet's radii, with its
/// flattening stretched away.
struct OnDisc {
  double along;  ///< The way that the moon goes while it is in front.
  double north;
  double nearer;  ///< Than the planet's centre.

  bool overlaps() const { return std::hypot(along, north) < 1; }
};

OnDisc on_disc(const Watcher& watcher, const Target& jupiter, const Target& moon, double utc_days,
               bool for_sun) {
  const Moment moment = watcher.from_centre(utc_days);
  const sky::ApparentState& planet = moment.system().body(jupiter.index);
  const glm::dvec3 out_m =
      for_sun ? -moment.system().heliocentric_m(jupiter.index, planet.time.tdb_days) : -planet.position_m;
  const glm::dvec3 out = glm::normalize(out_m * planet.icrf_from_body / planet.radii_m);
  const glm::dvec3 point =
      (moment.towards_m(moon) - planet.position_m) * planet.icrf_from_body / planet.radii_m;
  const glm::dvec3 along = glm::normalize(glm::cross(glm::dvec3(0, 0, 1), out));
  return {glm::dot(point, along), glm::dot(point, glm::cross(out, along)), glm::dot(point, out)};
}

class JovianList {
 public:
  explicit JovianList(Hunt& hunt) : hunt_(hunt), watcher_(hunt.watcher), jupiter_(watcher_.body("jupiter")) {}

  void add_moon(const Target& moon, bool for_sun) {
    const double period_days = watcher_.library.bodies[moon.index].period_days;
    const auto disc_at = [&](double days) { return on_disc(watcher_, jupiter_, moon, days, for_sun); };
    const auto along = [&](double days) { return disc_at(days).along; };
    for (const auto [days, in_front] :
         crossings(along, hunt_.from_utc_days - 0.2, hunt_.to_utc_days + 0.2, period_days / 3)) {
      const OnDisc middle = disc_at(days);
      if (!middle.overlaps()) continue;
      const double half_days =
          std::asin(std::sqrt(1 - middle.north * middle.north) / std::abs(middle.nearer)) * period_days /
          (2 * astro::pi);
      const std::string name = name_of(watcher_.library, moon);
      if (in_front && for_sun) {
        add_passage("jupiter-shadow", fmt::format("{}'s shadow crosses Jupiter", name), moon, days,
                    half_days);
      } else if (in_front) {
        add_passage("jupiter-transit", fmt::format("{} crosses Jupiter", name), moon, days, half_days);
      } else if (!for_sun) {
        add_passage("jupiter-occultation", fmt::format("{} is behind Jupiter", name), moon, days, half_days);
      } else {
        add_eclipse(fmt::format("{} fades into Jupiter's shadow", name), "begins", moon, days - half_days);
        add_eclipse(fmt::format("{} comes out of Jupiter's shadow", name), "ends", moon, days + half_days);
      }
    }
  }

  void add_red_spot() {
    constexpr double turn_days = 0.41366;
    const assets::MapDrift& drift = watcher_.library.bodies[jupiter_.index].drift;
    if (drift.observations.empty()) return;
    const auto past_middle_rad = [&](double days) {
      const sky::ApparentState planet = watcher_.from_centre(days).system().body(jupiter_.index);
      const glm::dvec3 middle = -planet.position_m * planet.icrf_from_body;
      return std::remainder(
          drift.spot_rad + drift.east_rad(planet.time.tdb_days) - std::atan2(middle.y, middle.x),
          2 * astro::pi);
    };
    for (double days = hunt_.from_utc_days - turn_days; days < hunt_.to_utc_days;) {
      days = zero_near(past_middle_rad, days + turn_days, 2 * astro::pi / turn_days);
      if (!is_seen(days)) continue;
      const bool measured =
          days > drift.observations.front().tdb_days && days < drift.observations.back().tdb_days;
      add("red-spot", "The Great Red Spot faces us", jupiter_, days, 5,
          measured
              ? "It is well placed for an hour either side."
              : "It is well placed for an hour either side. The spot drifts, so this time is an estimate.");
    }
  }

 private:
  bool is_seen(double utc_days) const {
    if (watcher_.lookout) return is_in_sight(watcher_, watcher_.at(utc_days), jupiter_);
    return watcher_.from_centre(utc_days).apart_deg(jupiter_, sun_target) > 12;
  }

  double fov_deg(double utc_days, double radii) const {
    return radii * watcher_.from_centre(utc_days).radius_deg(jupiter_);
  }

  Event& add(std::string_view kind, std::string title, const Target& subject, double utc_days,
             double fov_radii, std::string detail) {
    // The target's name is the one that shows.
    const Target& target = kind == "jupiter-transit" || kind == "jupiter-eclipse" ? subject : jupiter_;
    const auto link_of = watcher_.lookout && is_seen(utc_days) ? ground_link : view_link;
    return hunt_.found.emplace_back(
        Event{.kind = kind,
              .utc_days = utc_days,
              .title = std::move(title),
              .detail = std::move(detail),
              .link = link_of(watcher_, target, utc_days, fov_deg(utc_days, fov_radii)),
              .subjects = {jupiter_, subject}});
  }

  void add_passage(std::string_view kind, std::string title, const Target& moon, double days,
                   double half_days) {
    const double begins = days - half_days;
    const double ends = days + half_days;
    if (!hunt_.wants(kind) || !(is_seen(days) || is_seen(begins) || is_seen(ends))) return;
    const double fov = fov_deg(days, 5);
    add(kind, std::move(title), moon, days, 5,
        fmt::format("From {} to {}.", clock_time(watcher_.zone(), begins), clock_time(watcher_.zone(), ends)))
        .stages = {hunt_.stage("c1", "Begins", jupiter_, begins, fov),
                   hunt_.stage("c4", "Ends", jupiter_, ends, fov)};
  }

  void add_eclipse(std::string title, std::string_view type, const Target& moon, double days) {
    const OnDisc seen = on_disc(watcher_, jupiter_, moon, days, false);
    if (!hunt_.wants("jupiter-eclipse") || seen.overlaps() || !is_seen(days)) return;
    add("jupiter-eclipse", std::move(title), moon, days, 3 * std::hypot(seen.along, seen.north) + 2,
        "It takes a few minutes, and a small telescope shows it.")
        .type = type;
  }

  Hunt& hunt_;
  const Watcher& watcher_;
  Target jupiter_;
};

}  // namespace

void find_jovian_moons(Hunt& hunt) {
  for (const std::string_view slug : {"io", "europa", "ganymede", "callisto"}) {
    if (hunt.wants("jupiter-transit") || hunt.wants("jupiter-occultation"))
      JovianList(hunt).add_moon(hunt.watcher.body(slug), false);
    if (hunt.wants("jupiter-shadow") || hunt.wants("jupiter-eclipse"))
      JovianList(hunt).add_moon(hunt.watcher.body(slug), true);
  }
}

void find_red_spot(Hunt& hunt) { JovianList(hunt).add_red_spot(); }

}  // namespace orrery::almanac
