#include <cmath>

#include <fmt/core.h>

#include "protocol/text.hpp"
#include "server/almanac/events/finders.hpp"
#include "server/almanac/moon_shadow.hpp"
#include "server/almanac/rising.hpp"
#include "server/almanac/views.hpp"
#include "server/almanac/words.hpp"
#include "server/astro/calendar.hpp"
#include "server/sky/surface_points.hpp"
#include "server/sky/wording.hpp"

namespace orrery::almanac {
namespace {

constexpr double solar_eclipse_fov_deg = 2.5;

/// A solar eclipse at one place, whether or not the Sun is up.
struct LocalEclipse {
  LocalEclipse(const MoonShadow& of, const Lookout& at) : shadow(of), lookout(at) {
    const double first_days = shadow.greatest_days() - MoonShadow::reach_days;
    const double last_days = shadow.greatest_days() + MoonShadow::reach_days;
    const auto off_axis_m = [&](double days) { return glm::length(shade(days).off_axis_m); };
    middle_days =
        least_between([&](double days) { return std::pow(off_axis_m(days), 2); }, first_days, last_days);
    const auto contacts = [&](double MoonShadow::Shade::* radius_m) -> Span {
      const auto outside_m = [&](double days) { return off_axis_m(days) - std::abs(shade(days).*radius_m); };
      if (outside_m(middle_days) >= 0) return std::nullopt;
      return std::pair(zero_between(outside_m, first_days, middle_days),
                       zero_between(outside_m, middle_days, last_days));
    };
    partial = contacts(&MoonShadow::Shade::penumbra_m);
    central = contacts(&MoonShadow::Shade::umbra_m);
  }

  MoonShadow::Shade shade(double utc_days) const {
    return shadow.cone(utc_days).at(shadow.point_m(lookout, utc_days));
  }

  using Span = std::optional<std::pair<double, double>>;
  const MoonShadow& shadow;
  const Lookout& lookout;
  double middle_days = 0;
  Span partial;
  Span central;
};

std::string_view central_type(const MoonShadow::Shade& shade) {
  return shade.umbra_m < 0 ? "total" : "annular";
}

/// In a central eclipse, the ratio of the two discs' widths.
double canon_magnitude(const MoonShadow::Shade& shade, bool central) {
  return central ? (shade.penumbra_m - shade.umbra_m) / (shade.penumbra_m + shade.umbra_m)
                 : shade.magnitude();
}

std::string_view global_type(const MoonShadow& shadow) {
  const double days = shadow.greatest_days();
  const MoonShadow::Shade deepest = shadow.deepest(days);
  const double miss_m = glm::length(deepest.off_axis_m);
  if (miss_m > std::abs(deepest.umbra_m)) return "partial";
  if (deepest.umbra_m > 0 || miss_m > 1) return central_type(deepest);
  // The ends of the path are furthest from the Moon.
  for (const double side : {-1.0, 1.0}) {
    const auto off_earth_m = [&](double t) {
      return glm::length(shadow.deepest(days + side * t).off_axis_m) - 1;
    };
    if (shadow.deepest(days + side * zero_between(off_earth_m, 0, MoonShadow::reach_days)).umbra_m > 0)
      return "hybrid";
  }
  return "total";
}

std::string central_sentence(std::string_view type, const std::pair<double, double>& contacts) {
  return fmt::format("{} lasts {}.", type == "annular" ? "The ring" : "Totality",
                     span_in_words(contacts.second - contacts.first));
}

Event solar_eclipse_event(const Watcher& watcher, const MoonShadow& shadow, const protocol::LatLng& middle,
                          std::string_view type, double utc_days) {
  const std::string place = fmt::format("{:.2f},{:.2f}", middle.latitude_deg, middle.longitude_deg);
  const std::string time = astro::iso_text(shadow.greatest_days());
  return {.kind = "solar-eclipse",
          .utc_days = utc_days,
          .title = fmt::format("{} eclipse of the Sun", sky::capitalised(type)),
          .link = ground_link(watcher, sun_target, utc_days, solar_eclipse_fov_deg),
          .subjects = {sun_target, watcher.moon},
          .type = type,
          .views = {{"Its path on the Earth",
                     fmt::format("earth@{},16Mm;t={};fov=45deg;eclipsePath=1;s=o;time:pause", place, time)},
                    {"On the flat map",
                     fmt::format("globe/earth@{};t={};spin=0;flat=1;eclipsePath=1;time:pause", place, time)}},
          .at_the_sun = true};
}

void add_global_eclipse(Hunt& hunt, const MoonShadow& shadow, const protocol::LatLng& middle) {
  const double days = shadow.greatest_days();
  const Watcher there(hunt.watcher.library,
                      read_lookout(hunt.watcher.library,
                                   fmt::format("{:.4f},{:.4f}", middle.latitude_deg, middle.longitude_deg)));
  const std::string_view type = global_type(shadow);
  const MoonShadow::Shade deepest = shadow.deepest(days);
  const LocalEclipse local(shadow, *there.lookout);
  Event event = solar_eclipse_event(there, shadow, middle, type, days);
  const assets::Library& library = there.library;
  const auto town = library.nearest_place(there.earth.index, middle.latitude_deg, middle.longitude_deg, 3);
  const std::string& region = town ? library.bodies[there.earth.index].places[*town].region : "";
  event.detail = fmt::format(
      "It is greatest at {}{}. {}",
      sky::name_of(sky::SurfacePoint{0, middle.latitude_deg, middle.longitude_deg}, 0),
      region.empty() ? "" : fmt::format(", in or near {}", protocol::split(region, ',').back()),
      local.central ? central_sentence(type, *local.central)
                    : fmt::format("{} of the Sun is covered.", share_in_words(deepest.obscuration())));
  event.figures = {{"magnitude", canon_magnitude(deepest, glm::length(deepest.off_axis_m) < 1)},
                   {"obscuration", deepest.obscuration()},
                   {"latitudeDeg", middle.latitude_deg},
                   {"longitudeDeg", middle.longitude_deg}};
  hunt.found.push_back(std::move(event));
}

void add_local_eclipse(Hunt& hunt, const MoonShadow& shadow, const protocol::LatLng& middle) {
  const Watcher& watcher = hunt.watcher;
  const LocalEclipse local(shadow, *watcher.lookout);
  const auto seen = local.partial
                        ? stretch_in_sight(watcher, sun_target, local.partial->first, local.partial->second)
                        : std::nullopt;
  if (!seen) return;
  const double days = std::clamp(local.middle_days, seen->first, seen->second);
  const MoonShadow::Shade shade = local.shade(days);
  const bool central = local.central && days >= local.central->first && days <= local.central->second;
  const std::string_view type = central ? central_type(shade) : "partial";
  const Bearing bearing = watcher.at(days).bearing(sun_target);

  Event event = solar_eclipse_event(watcher, shadow, middle, type, days);
  event.detail = fmt::format("{} of the Sun is covered, {}.", share_in_words(shade.obscuration()),
                             where_in_words(bearing));
  if (central) event.detail += " " + central_sentence(type, *local.central);
  event.figures = {{"magnitude", canon_magnitude(shade, central)},
                   {"obscuration", shade.obscuration()},
                   {"altitudeDeg", bearing.altitude_deg},
                   {"azimuthDeg", bearing.azimuth_deg}};
  const auto add = [&](std::string_view contact, std::string label, double at_days) {
    event.stages.push_back(hunt.stage(contact, std::move(label), sun_target, at_days, solar_eclipse_fov_deg));
  };
  add("c1", "Eclipse begins", local.partial->first);
  if (seen->first > local.partial->first) add("", "Sunrise", seen->first);
  if (days == local.middle_days) add("", "Greatest", days);
  if (central) {
    add("c2", type == "total" ? "Totality begins" : "The ring closes", local.central->first);
    add("c3", type == "total" ? "Totality ends" : "The ring breaks", local.central->second);
  }
  if (seen->second < local.partial->second) add("", "Sunset", seen->second);
  add("c4", "Eclipse ends", local.partial->second);
  std::ranges::sort(event.stages, {}, &Stage::utc_days);
  hunt.found.push_back(std::move(event));
}

}  // namespace

void find_solar_eclipses(Hunt& hunt) {
  for (const MoonShadow& shadow : moon_shadows(hunt.watcher, hunt.from_utc_days, hunt.to_utc_days)) {
    const MoonShadow::Cone cone = shadow.cone(shadow.greatest_days());
    const protocol::LatLng middle =
        shadow.place_of(shadow.landing(cone.moon_m, cone.axis).point_m, shadow.greatest_days());
    (hunt.watcher.lookout ? add_local_eclipse : add_global_eclipse)(hunt, shadow, middle);
  }
}

}  // namespace orrery::almanac
