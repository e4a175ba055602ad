#include "server/sky/answers.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "server/assets/deep_sky.hpp"
#include "server/assets/exoplanets.hpp"
#include "server/assets/landscapes/landscapes.hpp"
#include "server/assets/patterns.hpp"
#include "server/assets/satellites/store.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"
#include "server/sky/kinds/body_facts.hpp"
#include "server/sky/search/absent.hpp"
#include "server/sky/search/lookup.hpp"
#include "server/sky/small_bodies/small_bodies.hpp"
#include "server/sky/surface_points.hpp"
#include "server/sky/system.hpp"
#include "server/sky/translations.hpp"

namespace orrery::sky {
namespace {

nlohmann::json heading_json(const assets::Library& library, const Target& target,
                            std::string_view language = {}) {
  const auto object = object_of(library, target);
  return {{"id", object->id()},
          {"name", name_of(library, target, language)},
          {"kind", object->type()},
          {"detail", object->detail()}};
}

nlohmann::json heading_json(const assets::Library& library, const SurfacePoint& point) {
  return {{"id", id_of(library, point)},
          {"name", name_of(point, 4)},
          {"kind", "place"},
          {"detail", detail_of(library, point)}};
}

nlohmann::json with_facts(nlohmann::json answer, const FactSheet& sheet) {
  answer["about"] = sheet.about;
  for (const auto& [label, value] : sheet.facts)
    answer["facts"].push_back({{"label", label}, {"value", value}});
  return answer;
}

nlohmann::json kilometres_json(const glm::dvec3& metres) {
  return {metres.x / 1e3, metres.y / 1e3, metres.z / 1e3};
}

}  // namespace

nlohmann::json results_json(const assets::Library& library, std::span<const Target> targets,
                            std::string_view language) {
  auto results = nlohmann::json::array();
  for (const Target& target : targets) results.push_back(heading_json(library, target, language));
  return {{"results", std::move(results)}};
}

nlohmann::json search_json(const assets::Library& library, const SearchIndex& index, std::string_view query,
                           std::string_view within, std::size_t limit, std::string_view language) {
  const auto point = point_typed(library, query, within);
  if (!point) {
    std::vector<Target> found = index.find(query, within, limit, language);
    const auto notice = admit_absence(library, query, found);
    nlohmann::json answer = results_json(library, found, language);
    if (notice) answer["notice"] = *notice;
    return answer;
  }
  auto results = nlohmann::json::array({heading_json(library, *point)});
  if (const auto near = nearest_to(library, *point); near && limit > 1)
    results.push_back(heading_json(library, *near));
  return {{"results", std::move(results)}};
}

nlohmann::json facts_json(const assets::Library& library, std::string_view id, const astro::Instant& time,
                          std::string_view language) {
  if (const auto point = point_with_id(library, id))
    return with_facts(heading_json(library, *point), facts_about(library, *point, time));
  const Target target = target_named(library, id);
  return with_facts(heading_json(library, target, language), object_of(library, target)->facts(time));
}

nlohmann::json body_json(const assets::Library& library, std::string_view name, const astro::Instant& time) {
  const Target target = target_named(library, name);
  const bool is_small = target.kind == &small_body_kind;
  if (!target.body() && !is_small) {
    throw protocol::Error("unknown_target",
                          fmt::format("{} is not a body of the solar system.", name_of(library, target)));
  }
  const auto object = object_of(library, target);
  if (const auto why = object->absence(time)) throw protocol::Error("unknown_target", *why);
  const System system(library, {.time = time, .anchor = target});
  const ApparentState seen = system.apparent(target);
  const std::optional<Target> parent = object->parent();
  nlohmann::json answer = with_facts(heading_json(library, target), object->facts(time));
  answer["parent"] = parent ? nlohmann::json(id_of(library, *parent)) : nlohmann::json();
  answer["children"] = nlohmann::json::array();
  if (!is_small) {
    for (const int child : library.bodies[target.index].children)
      answer["children"].push_back(library.bodies[child].id);
  }
  answer["radiiKm"] = kilometres_json(seen.radii_m);
  answer["utc"] = astro::iso_text(time.utc_days);
  answer["tdb"] = astro::j2000_jd + time.tdb_days;
  answer["approximate"] = is_small ? !is_trusted(small_body_at(library, target.index), time.tdb_days)
                                   : is_approximate(library, target.index, time);
  const glm::dvec3 from_sun_m = object->heliocentric_m(system);
  answer["heliocentricKm"] = kilometres_json(from_sun_m);
  answer["parentRelativeKm"] = kilometres_json(
      is_small ? from_sun_m : astro::position_m(library.bodies[target.index].orbit, time.tdb_days));
  const glm::dvec3 pole = (is_small ? seen.icrf_from_body
                                    : astro::icrf_from_body(library.bodies[target.index].rotation, time))[2];
  answer["pole"] = {{"raDeg", std::fmod(std::atan2(pole.y, pole.x) / astro::degree + 360, 360)},
                    {"decDeg", std::atan2(pole.z, std::hypot(pole.x, pole.y)) / astro::degree}};
  return answer;
}

nlohmann::json bodies_json(const assets::Library& library) {
  nlohmann::json bodies;
  for (int i = 0; i < std::ssize(library.bodies); ++i)
    bodies.push_back(heading_json(library, body_target(i)));
  return {{"bodies", std::move(bodies)}};
}

nlohmann::json languages_json(const assets::Library& library) {
  auto languages = nlohmann::json::array({{{"tag", "en"}, {"name", "English"}}});
  for (const Translations::Language& language : library.derived<Translations>().languages())
    languages.push_back({{"tag", language.tag}, {"name", language.own_name}});
  return {{"languages", std::move(languages)}};
}

nlohmann::json about_json(const assets::Library& library) {
  nlohmann::json answer = {{"counts", nlohmann::json::array()}, {"credits", nlohmann::json::array()}};
  const auto add = [&](std::string_view label, std::size_t count) {
    if (count > 0) answer["counts"].push_back({{"label", label}, {"value", count}});
  };
  const auto of_type = [&](assets::BodyType type) -> std::size_t {
    return std::ranges::count(library.bodies, type, &assets::Body::type);
  };
  const auto small = [&](assets::SmallBody::Type type) -> std::size_t {
    return std::ranges::count_if(
        library.derived<assets::SmallBodies>().all(),
        [&](const assets::SmallBody& body) { return body.type == type && !body.body; });
  };
  std::size_t cities = 0;
  std::size_t towns = 0;
  std::size_t features = 0;
  for (const assets::Body& body : library.bodies) {
    for (const assets::Place& place : body.places)
      ++(place.kind == "city" ? cities : place.kind == "town" ? towns : features);
  }
  add("Stars", library.stars.size());
  add("Constellations", library.constellations.size());
  add("Stars with known planets", library.derived<assets::PlanetHosts>().by_star.size());
  const auto& deep_sky = library.derived<assets::DeepSky>();
  add("Galaxies, nebulae and clusters",
      std::ranges::count_if(deep_sky.objects, [](const assets::DeepObject& one) {
        return one.type < assets::DeepType::stars;
      }));
  add("Photographs of them", deep_sky.photographs.size());
  add("Planets", of_type(assets::BodyType::planet));
  add("Dwarf planets",
      of_type(assets::BodyType::dwarf_planet) + small(assets::SmallBody::Type::dwarf_planet));
  add("Moons", of_type(assets::BodyType::moon));
  add("Asteroids", library.asteroids.size() + of_type(assets::BodyType::asteroid));
  add("Comets", of_type(assets::BodyType::comet) + small(assets::SmallBody::Type::comet));
  add("Spacecraft", small(assets::SmallBody::Type::spacecraft));
  add("Satellites", library.satellites->current()->all.size());
  add("Cities", cities);
  add("Towns", towns);
  add("Other named places", features);
  for (const auto& [slug, name, by, licence] : library.derived<assets::Patterns>().cultures)
    answer["cultures"].push_back({{"id", slug}, {"name", name}, {"by", by}, {"licence", licence}});
  for (const assets::Landscape& landscape : library.derived<assets::Landscapes>().all()) {
    answer["landscapes"].push_back({{"id", landscape.slug},
                                    {"name", landscape.plan.name},
                                    {"by", landscape.plan.author},
                                    {"ground", library.bodies[landscape.body].id}});
  }
  for (const auto& [what, by, licence] : library.credits) {
    answer["credits"].push_back({{"what", what}, {"by", by}, {"licence", licence}});
  }
  return answer;
}

}  // namespace orrery::sky
