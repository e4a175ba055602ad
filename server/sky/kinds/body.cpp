#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include <fmt/core.h>

#include "server/assets/slug.hpp"
#include "server/astro/units.hpp"
#include "server/sky/crowd.hpp"
#include "server/sky/kinds/body_facts.hpp"
#include "server/sky/kinds/classic_sights.hpp"
#include "server/sky/magnitudes.hpp"
#include "server/sky/motions.hpp"
#include "server/sky/search/names.hpp"
#include "server/sky/shapes.hpp"
#include "server/sky/small_bodies/comet.hpp"
#include "server/sky/wording.hpp"

namespace orrery::sky {
namespace {

class BodyObject : public Object {
 public:
  using Object::Object;

  std::string id() const override { return body().id; }
  std::string name() const override { return body().name; }
  std::string name_in_sentence() const override { return sky::name_in_sentence(body()); }
  std::string_view type() const override {
    constexpr auto types =
        std::to_array<std::string_view>({"star", "planet", "dwarf planet", "moon", "asteroid", "comet"});
    return types.at(static_cast<std::size_t>(body().type));
  }
  std::string detail() const override {
    if (body().parent < 0) return "Our star";
    if (parent() == sun_target) return capitalised(type());
    return fmt::format("{} of {}", capitalised(type()),
                       sky::name_in_sentence(library().bodies[body().parent]));
  }
  FactSheet facts(const astro::Instant& time) const override {
    FactSheet sheet = body_facts(library(), target().index, time);
    add_picture_fact(library(), target(), sheet.facts);
    return sheet;
  }

  std::optional<Target> parent() const override {
    return body().parent < 0 ? std::nullopt : std::optional(body_target(body().parent));
  }
  std::vector<Target> children() const override {
    std::vector<Target> children;
    for (const int child : major_children(library(), target().index)) children.push_back(body_target(child));
    return children;
  }
  bool contains(const Target& other) const override {
    const std::optional<Target> ridden = object_of(library(), other)->anchor();
    int index = ridden ? ridden->body().value_or(-1) : -1;
    while (index > target().index) index = library().bodies[index].parent;
    return index == target().index;
  }
  std::optional<Target> anchor() const override { return target(); }
  bool has_ground() const override { return body().type != assets::BodyType::star; }

  glm::dvec3 heliocentric_m(const System& system) const override {
    return system.heliocentric_m(target().index);
  }
  glm::dvec3 velocity_m_s(const astro::Instant& time) const override {
    glm::dvec3 sum_m_s{0};
    for (int index = target().index; index > 0; index = library().bodies[index].parent)
      sum_m_s += astro::state(library().bodies[index].orbit, time.tdb_days).velocity_m_s;
    return sum_m_s;
  }

  glm::dvec3 position_m(const System& system) const override {
    return system.body(target().index).position_m;
  }
  ApparentState apparent(const System& system) const override { return system.body(target().index); }
  double radius_m() const override { return body().radii_m.x; }
  double rings_radii() const override { return body().rings ? body().rings->outer_m / radius_m() : 0; }
  std::optional<double> magnitude(const System& system) const override {
    const ApparentState& seen = system.body(target().index);
    const glm::dvec3 to_observer_m = system.observer().offset_m - seen.position_m;
    if (target() == sun_target)
      return sun_magnitude + 5 * std::log10(glm::length(to_observer_m) / astro::au_m);
    const glm::dvec3 to_sun_m = system.position_m(sun_target) - seen.position_m;
    const double bare_mag =
        body_magnitude(body(), to_sun_m * seen.icrf_from_body, to_observer_m * seen.icrf_from_body);
    const auto law = comet_law(library(), target().index);
    return law ? std::min(bare_mag, law->magnitude(glm::length(to_sun_m), glm::length(to_observer_m)))
               : bare_mag;
  }

  std::optional<Vantage> vantage(const System& system) const override {
    const auto law = comet_law(library(), target().index);
    if (!law || !system.scale().is_true()) return std::nullopt;
    return Comet(*law, astro::state(body().orbit, system.observer().time.tdb_days)).vantage(target());
  }

  Framing framing() const override { return framing::Globe{}; }

 private:
  const assets::Body& body() const { return library().bodies[target().index]; }
};

std::optional<Target> body_with_id(const assets::Library& library, std::span<const std::string> slugs) {
  const auto index = library.find_body(slugs.back());
  return index ? std::optional(body_target(*index)) : std::nullopt;
}

void list_body_names(const assets::Library& library, NameList& list) {
  for (int index = 0; index < std::ssize(library.bodies); ++index) {
    const assets::Body& body = library.bodies[index];
    const double fame = body.parent <= 0 || body.slug == "moon" ? 98 : 78;
    const double size = std::log10(body.radii_m.x) / 4;  // Titan before Titania, and Saturn before Sirius.
    list.add(body.name, body_target(index), fame + size);
    if (assets::slug_of(body.name) != body.slug) list.add(body.slug, body_target(index), fame + size);
    if (body.parent <= 0) continue;
    const std::string& planet = library.bodies[body.parent].name;
    for (const std::string& name : {fmt::format("moons of {}", planet), fmt::format("{}'s moons", planet)})
      list.add_hint(name, body_target(index), 50 + size);
  }
}

/// The bodies whose motion is worked out, parents first: all but the small ones of a crowd.
std::vector<int> watched_bodies(const assets::Library& library, std::span<const Target> chosen) {
  std::vector<int> bodies{0};
  for (std::size_t next = 0; next < bodies.size(); ++next) {
    std::ranges::copy(major_children(library, bodies[next]), std::back_inserter(bodies));
  }
  for (const Target& target : chosen) {
    for (int body = target.body().value_or(0); body > 0; body = library.bodies[body].parent)
      bodies.push_back(body);
  }
  std::ranges::sort(bodies);
  bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
  return bodies;
}

/// The speed of an eclipse's shadow, on a moon and on its planet; 0 when none is near.
double shadow_speed_m_s(const assets::Body& planet, const Motions::Mover& of_planet,
                        const Motions::Mover& of_moon, const glm::dvec3& sun_m, double elapsed_s) {
  const glm::dvec3 apart_m = of_moon.now_m - of_planet.now_m;
  const double off_axis_m = glm::length(glm::cross(apart_m, glm::normalize(of_planet.now_m - sun_m)));
  if (off_axis_m > 1.2 * planet.radii_m.x + 0.015 * glm::length(apart_m)) return 0;
  return glm::distance(of_moon.later_m - of_planet.later_m, apart_m) / elapsed_s;
}

void list_body_motions(const System& now, const System& later, Motions& motions) {
  const assets::Library& library = now.library();
  const auto from_observer_m = [](const System& system, int body) {
    return system.geometric_m(body_target(body)) - system.observer().offset_m;
  };
  const glm::dvec3 sun_m = from_observer_m(now, 0);
  const std::vector<int> watched = watched_bodies(library, motions.chosen);
  const auto first = std::ssize(motions.movers);
  for (const int index : watched) {
    const assets::Body& body = library.bodies[index];
    const double radius_m = now.scale().radii_m(index).x;
    const bool is_sun = body.parent < 0;
    Motions::Mover mover{
        .target = body_target(index),
        .now_m = from_observer_m(now, index),
        .later_m = from_observer_m(later, index),
        .radius_m = radius_m,
        .spin_rad_s = is_sun ? 0 : std::abs(astro::spin_rad_day(body.rotation)) / astro::day_s,
        .surface_m_s = is_sun ? radius_m * granules_rad_s : 0};
    if (body.parent > 0) {
      Motions::Mover& planet =
          motions.movers[first + (std::ranges::lower_bound(watched, body.parent) - watched.begin())];
      mover.surface_m_s =
          shadow_speed_m_s(library.bodies[body.parent], planet, mover, sun_m, motions.elapsed_s);
      planet.surface_m_s = std::max(planet.surface_m_s, mover.surface_m_s);
    }
    motions.movers.push_back(mover);
  }
  if (watched.size() == library.bodies.size()) return;
  // The rest are taken for asteroids and comets, which seldom come near.
  constexpr double crowd_m_s = 5e4;
  motions.add_background(crowd_m_s / std::max(0.3 * astro::au_m, glm::length(sun_m) - 5 * astro::au_m));
}

}  // namespace

const ObjectKind body_kind{make_object<BodyObject>, body_with_id, list_body_names, list_body_motions,
                           list_body_showpieces};

}  // namespace orrery::sky
