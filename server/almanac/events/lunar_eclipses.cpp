#include <array>
#include <cmath>

#include <fmt/core.h>

#include "server/almanac/events/finders.hpp"
#include "server/almanac/lunations.hpp"
#include "server/almanac/moon_shadow.hpp"
#include "server/almanac/rising.hpp"
#include "server/almanac/views.hpp"
#include "server/almanac/words.hpp"
#include "server/astro/units.hpp"
#include "server/sky/wording.hpp"

namespace orrery::almanac {
namespace {

/// The Moon and the Earth's shadow, as angles from the Earth's centre.
struct EarthShade {
  EarthShade(const Watcher& watcher, double utc_days) {
    const Moment moment = watcher.from_centre(utc_days);
    const double earth_m = watcher.library.bodies[watcher.earth.index].radii_m.x;
    const double sun_m = glm::length(moment.towards_m(sun_target));
    // The air adds 87 km to the mean radius (Herald and Sinnott 2014), as in the picture.
    const double parallax_rad =
        1.012 * std::asin(earth_m / glm::length(moment.towards_m(watcher.moon))) + earth_m / sun_m;
    penumbra_deg = (parallax_rad + canon_sun_radius_m / sun_m) / astro::degree;
    umbra_deg = (parallax_rad - canon_sun_radius_m / sun_m) / astro::degree;
    off_axis_deg = 180 - moment.apart_deg(watcher.moon, sun_target);
    moon_deg = moment.radius_deg(watcher.moon);
  }

  /// The share of the Moon's width that is inside.
  double magnitude(double shadow_deg) const {
    return (shadow_deg + moon_deg - off_axis_deg) / (2 * moon_deg);
  }

  double penumbra_deg;
  double umbra_deg;
  double off_axis_deg;
  double moon_deg;
};

struct LunarDepth {
  std::string_view type;
  double EarthShade::* shadow_deg;
  double least_magnitude;
  std::string_view first_contact;
  std::string_view last_contact;
  std::string_view label;
};

constexpr auto lunar_depths = std::to_array<LunarDepth>({
    {"penumbral", &EarthShade::penumbra_deg, 0, "p1", "p4", "Faint shading"},
    {"partial", &EarthShade::umbra_deg, 0, "u1", "u4", "Partial eclipse"},
    {"total", &EarthShade::umbra_deg, 1, "u2", "u3", "Totality"},
});

void add_lunar_eclipse(Hunt& hunt, double full_moon_days) {
  constexpr double fov_deg = 1.5;
  const Watcher& watcher = hunt.watcher;
  if (EarthShade(watcher, full_moon_days).off_axis_deg > 1.7) return;
  const double middle_days =
      least_between([&](double days) { return std::pow(EarthShade(watcher, days).off_axis_deg, 2); },
                    full_moon_days - 0.05, full_moon_days + 0.05);
  Event event{.kind = "lunar-eclipse", .utc_days = middle_days, .subjects = {watcher.moon}};
  const auto add = [&](std::string_view contact, std::string label, double days) {
    event.stages.push_back(hunt.stage(contact, std::move(label), watcher.moon, days, fov_deg));
  };
  double length_days = 0;
  for (const LunarDepth& depth : lunar_depths) {
    const auto inside = [&](double days) {
      const EarthShade shade(watcher, days);
      return shade.magnitude(shade.*depth.shadow_deg) - depth.least_magnitude;
    };
    if (inside(middle_days) <= 0) break;
    const double begins = zero_between(inside, middle_days - 0.15, middle_days);
    const double ends = zero_between(inside, middle_days, middle_days + 0.15);
    if (watcher.lookout && event.stages.empty()) {
      const auto seen = stretch_in_sight(watcher, watcher.moon, begins, ends);
      if (!seen) return;
      event.utc_days = std::clamp(middle_days, seen->first, seen->second);
      if (seen->first > begins) add("", "Moonrise", seen->first);
      if (seen->second < ends) add("", "Moonset", seen->second);
    }
    add(depth.first_contact, fmt::format("{} begins", depth.label), begins);
    add(depth.last_contact, fmt::format("{} ends", depth.label), ends);
    if (event.utc_days < begins || event.utc_days > ends) continue;
    event.type = depth.type;
    length_days = ends - begins;
  }
  if (event.type.empty()) return;
  add("", "Greatest", middle_days);
  std::ranges::sort(event.stages, {}, &Stage::utc_days);

  const EarthShade shade(watcher, event.utc_days);
  const double magnitude = shade.magnitude(shade.umbra_deg);
  event.title = fmt::format("{} eclipse of the Moon", sky::capitalised(event.type));
  if (event.type == "total") {
    event.detail = fmt::format("The Moon turns red for {}.", span_in_words(length_days));
  } else if (event.type == "partial") {
    event.detail = fmt::format("{} of the Moon's width is in the Earth's shadow.", share_in_words(magnitude));
  } else {
    event.detail = "The Moon is only a little shaded on one side.";
  }
  const Stage greatest = hunt.stage("", "", watcher.moon, event.utc_days, fov_deg);
  event.link = greatest.link;
  event.figures = {{"magnitude", magnitude}, {"penumbralMagnitude", shade.magnitude(shade.penumbra_deg)}};
  if (greatest.bearing) {
    event.detail += fmt::format(" It is {}.", where_in_words(*greatest.bearing));
    event.figures.emplace_back("altitudeDeg", greatest.bearing->altitude_deg);
  }
  hunt.found.push_back(std::move(event));
}

}  // namespace

void find_lunar_eclipses(Hunt& hunt) {
  for (const double days :
       nodal_phase_times(hunt.watcher, Phase::full_moon, hunt.from_utc_days, hunt.to_utc_days))
    add_lunar_eclipse(hunt, days);
}

}  // namespace orrery::almanac
