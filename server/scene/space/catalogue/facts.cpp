#include "server/scene/space/catalogue/facts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "server/astro/refraction.hpp"
#include "server/astro/units.hpp"
#include "server/scene/space/catalogue/targets.hpp"
#include "server/scene/space/catalogue/wording.hpp"
#include "server/scene/space/model/galaxy.hpp"
#include "server/scene/space/model/system.hpp"

namespace orrery::scene::space {
namespace {

double degrees_between(const glm::dvec3& a, const glm::dvec3& b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)) / astro::degree;
}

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
  return &body == &earth || ratio < 0.1 ? width : width + ", " + ratio_in_words(ratio, "the Earth's");
}

void add_spin(const assets::Body& body, const astro::Instant& time, std::vector<Fact>& facts) {
  const double spin = astro::spin_rad_day(body.rotation);
  if (spin == 0) return;
  const double turn_days = 2 * astro::pi / std::abs(spin);
  const std::string turn = duration_in_words(turn_days * astro::day_s);
  const bool locked = std::abs(turn_days - body.period_days) < 1e-3 * turn_days;
  facts.push_back({"One turn", locked ? turn + ", the same as one orbit" : turn});
  if (body.parent != 0) return;
  const auto [position_m, velocity_m_s] = astro::state(body.orbit, time.tdb_days);
  const double tilt_deg = degrees_between(astro::icrf_from_body(body.rotation, time)[2] * spin,
                                          glm::cross(position_m, velocity_m_s));
  facts.push_back(
      {"Tilt", fmt::format("{:.1f}°{}", tilt_deg, tilt_deg > 90 ? ", so it turns backwards" : "")});
}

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
    facts.push_back({"Distance from " + name_in_sentence(library.bodies[other]),
                     length_in_words(metres) + (with_light ? "; light takes " + light : "")});
  };
  if (body.parent >= 0) add_distance(body.parent);
  if (index != home && body.parent != home) add_distance(home);
  if (std::isinf(body.period_days)) {
    facts.push_back({"Orbit", "Open: it passes once, and leaves for good"});
  } else if (body.parent >= 0) {
    facts.push_back({"One orbit", duration_in_words(body.period_days * astro::day_s)});
  }
  add_spin(body, time, facts);

  if (body.gm_m3_s2 > 0 && index != home) {
    const auto gravity = [](const assets::Body& of) { return of.gm_m3_s2 / (of.radii_m.x * of.radii_m.y); };
    facts.push_back({"Gravity", ratio_in_words(gravity(body) / gravity(earth), "the Earth's")});
    facts.push_back({"Mass", ratio_in_words(body.gm_m3_s2 / earth.gm_m3_s2, "the Earth's")});
  }
  if (body.rings) facts.push_back({"Rings", length_in_words(2 * body.rings->outer_m) + " across"});
  if (index > 0 && !body.children.empty())
    facts.push_back({"Moons shown", std::to_string(body.children.size())});
  if (const auto* rough = approximate_body(library, index, time))
    facts.push_back({"Position", why_approximate(*rough)});
  return sheet;
}

FactSheet star_facts(const assets::Library& library, int index, const astro::Instant& time) {
  constexpr auto colours = std::to_array<std::pair<double, std::string_view>>({{30000, "blue"},
                                                                               {10500, "blue-white"},
                                                                               {7300, "white"},
                                                                               {6000, "yellow-white"},
                                                                               {5200, "yellow"},
                                                                               {3850, "orange"},
                                                                               {0, "red"}});
  const assets::Star& star = library.stars[index];
  const double kelvin = star.temperature_k;
  const std::string_view colour =
      std::ranges::find_if(colours, [&](const auto& row) { return kelvin >= row.first; })->second;
  const double metres = glm::length(star.position_at(time.tdb_days));
  const double suns_wide = assets::radius_m(star) / astro::sun_radius_m;
  const auto* figure = constellation_of(library, index);

  FactSheet sheet{fmt::format("{} {} {}{}.", colour == "orange" ? "An" : "A", colour,
                              star.distance_measured && suns_wide > 10 ? "giant star" : "star",
                              figure == nullptr ? "" : " in " + figure->name)};
  if (index == 0) sheet.about += " It is the brightest star in the night sky.";
  if (star.distance_measured) {
    sheet.about += fmt::format(" Its light takes about {} to reach us.",
                               count_in_words(metres / astro::light_year_m, "year", 2));
  }
  const int digits = metres < 100 * astro::light_year_m ? 3 : 2;
  sheet.facts = {{"Distance", star.distance_measured ? length_in_words(metres, digits)
                                                     : "Too far to measure well; its place here is a guess"},
                 {"Brightness", fmt::format("Magnitude {:.1f}: {}", star.magnitude,
                                            star.magnitude < 3.5   ? "easy to see"
                                            : star.magnitude < 6.5 ? "seen from a dark place"
                                                                   : "needs binoculars or a telescope")},
                 {"Surface", fmt::format("About {} °C", number_in_words(kelvin - 273, 2))}};
  if (star.distance_measured) {
    sheet.facts.push_back({"Width", fmt::format("Roughly {} times the Sun's",
                                                number_in_words(suns_wide, suns_wide < 10 ? 2 : 1))});
  }
  std::vector<std::string> others;
  if (const auto names = library.star_names.find(index); names != library.star_names.end()) {
    others = names->second.designations;
  }
  others.push_back(fmt::format("HIP {}", star.hip));
  sheet.facts.push_back({"In catalogues", fmt::format("{}", fmt::join(others, ", "))});
  return sheet;
}

FactSheet place_facts(const assets::Library& library, int ground, const assets::Place& place,
                      const std::string& detail, const astro::Instant& time) {
  const assets::Body& body = library.bodies[ground];
  FactSheet sheet{detail + "."};
  if (place.population > 0)
    sheet.facts.push_back({"People", "About " + number_in_words(place.population, 2)});
  const bool only_ranked = place.kind == "city" || place.kind == "town" || place.kind == "place" ||
                           place.kind == "landmark" || place.kind.ends_with(" site");
  if (!only_ranked && place.diameter_m > 0) {
    sheet.facts.push_back({"Size", length_in_words(place.diameter_m)});
  }
  sheet.facts.push_back({"Where", name_of(SurfacePoint{ground, place.latitude_deg, place.longitude_deg}, 2)});
  if (body.parent >= 0) {
    const glm::dvec3 up = astro::icrf_from_body(body.rotation, time) *
                          surface_point_m(glm::dvec3(1), false, place.latitude_deg, place.longitude_deg, 0);
    const double true_deg =
        degrees_between(up, System(library, {.time = time}).heliocentric_m(ground, time.tdb_days)) - 90;
    const astro::Refraction air{.strength = body.slug == "earth" ? 1.0 : 0.0};
    const double height_deg = air.seen_altitude_rad(true_deg * astro::degree) / astro::degree;
    sheet.facts.push_back({"The Sun", fmt::format("{:.0f}° {} the horizon", std::abs(height_deg),
                                                  height_deg < 0 ? "below" : "above")});
  }
  if (!place.time_zone.empty()) sheet.facts.push_back({"Time zone", place.time_zone});
  return sheet;
}

FactSheet constellation_facts(const assets::Library& library, int index) {
  constexpr auto months =
      std::to_array<std::string_view>({"January", "February", "March", "April", "May", "June", "July",
                                       "August", "September", "October", "November", "December"});
  const assets::Constellation& figure = library.constellations[index];
  std::set<int> stars;
  for (const auto& [from, to] : figure.lines) stars.insert({from, to});
  glm::dvec3 middle{0};
  std::set<double> distances_m;
  for (const int star : stars) {
    middle += glm::normalize(library.stars[star].position_m);
    if (library.stars[star].distance_measured)
      distances_m.insert(glm::length(library.stars[star].position_m));
  }
  // At 9 in the evening on 1 January, right ascension 3.7 hours is on the meridian; it gains 2 hours a month.
  const double hours = std::atan2(middle.y, middle.x) * 12 / astro::pi;
  const auto month = static_cast<std::size_t>(std::fmod(hours - 3.7 + 24, 24) / 2);

  FactSheet sheet{
      fmt::format("The {}. Its stars only seem close together: fly away, and the figure comes apart.",
                  figure.english),
      {{"Brightest star", name_of(library, {Target::Kind::star, *stars.begin()})},
       {"Highest in the evening", std::string(months.at(month))},
       {"Stars in the figure", std::to_string(stars.size())}}};
  if (distances_m.size() > 1) {
    sheet.facts.push_back(
        {"Their distances",
         fmt::format("{} to {}", number_in_words(*distances_m.begin() / astro::light_year_m, 2),
                     length_in_words(*distances_m.rbegin(), 2))});
  }
  return sheet;
}

FactSheet galaxy_facts() {
  return {
      "Our galaxy: a flat spiral of stars, gas and dust. We see it from inside, as a pale band across the "
      "night sky.",
      {{"Width", "About " + length_in_words(2 * galaxy::radius_m, 1)},
       {"Stars", "100 to 400 billion"},
       {"From the Sun to its centre", length_in_words(galaxy::sun_distance_m, 2)},
       {"One orbit of the Sun", "About 230 million years"},
       {"This picture", "An impression, which turns a million times too fast"}}};
}

}  // namespace

FactSheet facts_about(const assets::Library& library, const Target& target, const astro::Instant& time) {
  switch (target.kind) {
    case Target::Kind::body:
      return body_facts(library, target.index, time);
    case Target::Kind::star:
      return star_facts(library, target.index, time);
    case Target::Kind::place:
      return place_facts(library, target.index, library.bodies[target.index].places[target.place],
                         detail_of(library, target), time);
    case Target::Kind::constellation:
      return constellation_facts(library, target.index);
    case Target::Kind::galaxy:
      break;
  }
  return galaxy_facts();
}

FactSheet facts_about(const assets::Library& library, const SurfacePoint& point, const astro::Instant& time) {
  assets::Place place{.latitude_deg = point.latitude_deg, .longitude_deg = point.longitude_deg};
  if (const auto near = nearest_to(library, point))
    place.time_zone = library.bodies[point.body].places[near->place].time_zone;
  return place_facts(library, point.body, place, detail_of(library, point), time);
}

bool is_approximate(const assets::Library& library, int body, const astro::Instant& time) {
  return approximate_body(library, body, time) != nullptr;
}

}  // namespace orrery::scene::space
