#include "server/sky/kinds/body_facts.hpp"

#include <cmath>

#include <fmt/format.h>

#include "server/astro/angles.hpp"
#include "server/astro/units.hpp"
#include "server/sky/orbit_facts.hpp"
#include "server/sky/system.hpp"
#include "server/sky/terrain_facts.hpp"
#include "server/sky/wording.hpp"

namespace orrery::sky {
namespace {

/// The body whose orbit does not hold at that time: this one, or one that it goes round.
const assets::Body* approximate_body(const assets::Library& library, int index, const astro::Instant& time) {
  for (; index > 0; index = library.bodies[index].parent) {
    const assets::Body& body = library.bodies[index];
    if (time.tdb_days < body.accurate_from_days || time.tdb_days >= body.accurate_until_days) return &body;
  }
  return nullptr;
}

std::string why_approximate(const assets::Body& body) {
  if (body.accurate_from_days == body.accurate_until_days) {
    return "Only approximate: it comes from mean orbital elements, which leave out the pull of other bodies";
  }
  const auto year = [](double days) {
    const long number = std::lround(2000 + days / astro::year_days);
    return number > 0 ? std::to_string(number) : fmt::format("{} BC", 1 - number);
  };
  return fmt::format("Only approximate at this date: the orbit of {} is accurate from {} to {}",
                     name_in_sentence(body), year(body.accurate_from_days),
                     year(body.accurate_until_days - astro::year_days));
}

std::string width_in_words(const assets::Body& body, const assets::Body& earth) {
  const glm::dvec3 width_m = 2.0 * body.radii_m;
  if (width_m.y < 0.93 * width_m.x) {
    return fmt::format("{} × {} × {} km", number_in_words(width_m.x / 1e3), number_in_words(width_m.y / 1e3),
                       number_in_words(width_m.z / 1e3));
  }
  const std::string width = length_in_words(width_m.x, width_m.x < 1e9 ? 4 : 3);
  const double ratio = body.radii_m.x / earth.radii_m.x;
  return &body == &earth || ratio < 0.1 ? width
                                        : fmt::format("{}, {}", width, ratio_in_words(ratio, "the Earth's"));
}

void add_spin(const assets::Body& body, const astro::Instant& time, std::vector<Fact>& facts) {
  const double spin = astro::spin_rad_day(body.rotation);
  if (spin == 0) return;
  const double turn_days = 2 * astro::pi / std::abs(spin);
  const std::string turn = duration_in_words(turn_days * astro::day_s);
  const bool locked = std::abs(turn_days - body.period_days) < 1e-3 * turn_days;
  facts.push_back({"One turn", locked ? fmt::format("{}, the same as one orbit", turn) : turn});
  if (body.parent != 0) return;
  const auto [position_m, velocity_m_s] = astro::state(body.orbit, time.tdb_days);
  const double tilt_deg = astro::angle_between(astro::icrf_from_body(body.rotation, time)[2] * spin,
                                               glm::cross(position_m, velocity_m_s)) /
                          astro::degree;
  facts.push_back({"Tilt", tilt_deg > 90 ? fmt::format("{:.1f}°, so it turns backwards", tilt_deg)
                                         : fmt::format("{:.1f}°", tilt_deg)});
}

}  // namespace

FactSheet body_facts(const assets::Library& library, int index, const astro::Instant& time) {
  const assets::Body& body = library.bodies[index];
  const int home = library.find_body("earth").value();
  const assets::Body& earth = library.bodies[home];
  const System system(library, {.time = time});
  FactSheet sheet{body.about, {{"Width", width_in_words(body, earth)}}};
  auto& facts = sheet.facts;

  const auto add_distance = [&](int other) {
    const double metres = glm::distance(system.heliocentric_m(index, time.tdb_days),
                                        system.heliocentric_m(other, time.tdb_days));
    const std::string light = duration_in_words(metres / astro::light_m_s);
    const bool with_light = other == home || index == home;
    facts.push_back({fmt::format("Distance from {}", name_in_sentence(library.bodies[other])),
                     with_light ? fmt::format("{}; light takes {}", length_in_words(metres), light)
                                : length_in_words(metres)});
  };
  if (body.parent >= 0) add_distance(body.parent);
  if (index != home && body.parent != home) add_distance(home);
  if (std::isinf(body.period_days)) {
    facts.push_back({"Orbit", "Open: it passes once, and leaves for good"});
  } else if (body.parent >= 0) {
    facts.push_back({"One orbit", duration_in_words(body.period_days * astro::day_s)});
  }
  if (body.parent >= 0) {
    add_orbit_facts(astro::state(body.orbit, time.tdb_days),
                    library.bodies[body.parent].gm_m3_s2 + body.gm_m3_s2, facts);
  }
  add_spin(body, time, facts);

  if (body.gm_m3_s2 > 0 && index != home) {
    const auto gravity = [](const assets::Body& of) { return of.gm_m3_s2 / (of.radii_m.x * of.radii_m.y); };
    facts.push_back({"Gravity", ratio_in_words(gravity(body) / gravity(earth), "the Earth's")});
    facts.push_back({"Mass", ratio_in_words(body.gm_m3_s2 / earth.gm_m3_s2, "the Earth's")});
  }
  if (body.rings)
    facts.push_back({"Rings", fmt::format("{} across", length_in_words(2 * body.rings->outer_m))});
  if (index > 0 && !body.children.empty())
    facts.push_back({"Moons shown", std::to_string(body.children.size())});
  add_fineness_facts(library, index, facts);
  if (const auto* rough = approximate_body(library, index, time))
    facts.push_back({"Position", why_approximate(*rough)});
  return sheet;
}

bool is_approximate(const assets::Library& library, int body, const astro::Instant& time) {
  return approximate_body(library, body, time) != nullptr;
}

}  // namespace orrery::sky
