#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "server/astro/units.hpp"
#include "server/sky/motions.hpp"
#include "server/sky/search/names.hpp"
#include "server/sky/shapes.hpp"
#include "server/sky/showpiece.hpp"
#include "server/sky/small_bodies/comet.hpp"
#include "server/sky/small_bodies/small_bodies.hpp"
#include "server/sky/wording.hpp"

namespace orrery::sky {
namespace {

class SmallBodyObject : public Object {
 public:
  using Object::Object;
  using Type = assets::SmallBody::Type;

  std::string id() const override { return "sun/" + body_.slug; }
  std::string name() const override { return body_.name; }

  std::string_view type() const override {
    constexpr auto types =
        std::to_array<std::string_view>({"asteroid", "dwarf planet", "comet", "spacecraft"});
    return types.at(static_cast<std::size_t>(body_.type));
  }

  std::string detail() const override {
    if (body_.type == Type::spacecraft || body_.type == Type::dwarf_planet || body_.course.orbits.empty())
      return capitalised(type());
    const astro::Conic& orbit = body_.course.orbits.back().osculating();
    const double nearest_au = orbit.periapsis_m / astro::au_m;
    if (orbit.eccentricity > 1.1)
      return body_.type == Type::comet ? "Comet from another star" : "Visitor from another star";
    if (body_.type == Type::comet) return "Comet";
    if (nearest_au < 1.3) return "Near-Earth asteroid";
    if (nearest_au > 30 * (1 - orbit.eccentricity) && nearest_au > 15) return "Icy world beyond Neptune";
    return nearest_au > 5.5 ? "Icy body among the giant planets" : "Asteroid";
  }

  std::vector<std::string> keywords() const override { return {detail(), std::string(type())}; }
  FactSheet facts(const astro::Instant& time) const override {
    FactSheet sheet = small_body_facts(library(), body_, time);
    add_picture_fact(library(), target(), sheet.facts);
    return sheet;
  }

  std::optional<std::string> absence(const astro::Instant& time) const override {
    if (body_.exists_at(time.tdb_days)) return std::nullopt;
    if (body_.course.orbits.empty()) {
      const auto& rows = body_.course.table.rows;
      return fmt::format("{} is shown only from {} to {}, the dates of its table.", body_.name,
                         day_in_words(rows.front().tdb_days), day_in_words(rows.back().tdb_days));
    }
    return time.tdb_days < body_.from_days
               ? fmt::format(
                     "{} is shown from {}. For earlier dates, put a vector table from JPL Horizons in the "
                     "--data folder.",
                     body_.name, day_in_words(body_.from_days))
               : fmt::format("{} was gone by {}.", body_.name, day_in_words(body_.until_days));
  }

  std::optional<Target> parent() const override { return sun_target; }
  std::optional<Target> anchor() const override { return target(); }

  glm::dvec3 heliocentric_m(const System& system) const override {
    return scaled_m(system, state_at(system.observer().time.tdb_days).position_m);
  }

  glm::dvec3 velocity_m_s(const astro::Instant& time) const override {
    return state_at(time.tdb_days).velocity_m_s;
  }
  glm::dvec3 position_m(const System& system) const override { return light_left(system).first; }

  ApparentState apparent(const System& system) const override {
    const auto [position_m, time] = light_left(system);
    const astro::IauRotation upright{{1.5 * astro::pi},
                                     {66.56 * astro::degree},
                                     {0, body_.turn_days ? 2 * astro::pi / *body_.turn_days : 0}};
    return {position_m, radii_of(body_), astro::icrf_from_body(body_.rotation.value_or(upright), time), time};
  }

  double radius_m() const override { return radii_of(body_).x; }

  std::optional<double> magnitude(const System& system) const override {
    const glm::dvec3 at_m = position_m(system);
    return magnitude_of(body_, system.origin_m() - at_m, system.observer().offset_m - at_m);
  }

  Framing framing() const override {
    return body_.type == Type::spacecraft ? Framing(framing::Point{}) : framing::Globe{};
  }

  std::optional<Vantage> vantage(const System& system) const override {
    const double days = system.observer().time.tdb_days;
    if (const auto law = comet_law(body_); law && system.scale().is_true())
      return Comet(*law, state_at(days)).vantage(target());
    if (body_.type != Type::spacecraft) return std::nullopt;
    // From beyond it, looking back at what it has left or goes round.
    const bool by_table = body_.course.follows_table(days) && system.scale().is_true();
    const glm::dvec3 out_m = by_table ? body_.course.table.state(days).position_m : heliocentric_m(system);
    const glm::dvec3 north = astro::icrf_from_ecliptic(system.observer().time)[2];
    const glm::dvec3 out = glm::normalize(out_m);
    return Vantage{target(), -0.4 * out_m, glm::normalize(0.5 * out + glm::cross(out, north) + 0.6 * north),
                   north, 0.75 * glm::length(out_m)};
  }

 private:
  /// Outside its lifespan it waits at the nearer end, for a camera that rides on it.
  astro::StateVector state_at(double tdb_days) const {
    return body_.course.state(
        body_.exists_at(tdb_days) ? tdb_days : std::clamp(tdb_days, body_.from_days, body_.until_days));
  }

  std::pair<glm::dvec3, astro::Instant> light_left(const System& system) const {
    const Observer& observer = system.observer();
    if (observer.anchor == target()) return {glm::dvec3(0), observer.time};
    const double path_m = std::min(glm::distance(system.geometric_m(target()), observer.offset_m),
                                   2 * astro::day_s * astro::light_m_s);
    const astro::Instant left = observer.time.earlier_by(path_m / astro::light_m_s * observer.scale);
    return {system.origin_m() + scaled_m(system, state_at(left.tdb_days).position_m) +
                system.stars().speed * path_m,
            left};
  }

  const assets::SmallBody& body_ = small_body_at(library(), target().index);
};

/// A body with a descriptor takes the place of its twin.
Target stand_in(const assets::SmallBody& body, int index) {
  return body.body ? body_target(*body.body) : small_body_target(index);
}

std::optional<Target> small_body_with_id(const assets::Library& library, std::span<const std::string> slugs) {
  if (slugs.size() > 1 && slugs[slugs.size() - 2] != "sun") return std::nullopt;
  const auto index = library.derived<assets::SmallBodies>().with_slug(slugs.back());
  return index ? std::optional(stand_in(small_body_at(library, *index), *index)) : std::nullopt;
}

void list_small_body_names(const assets::Library& library, NameList& list) {
  int index = 0;
  for (const assets::SmallBody& body : library.derived<assets::SmallBodies>().all()) {
    const Target target = stand_in(body, index++);
    const bool is_comet = body.type == assets::SmallBody::Type::comet;
    // Among namesakes, the brighter. Thousands are named after towns and people, and must not come before
    // them.
    const double fame = (body.notable ? 72 : 20) +
                        (body.type == assets::SmallBody::Type::dwarf_planet ? 12 : 0) -
                        body.magnitude.value_or(15) / 5;
    const auto add = [&](std::string_view name, double penalty = 0) {
      if (const auto words = search_words(name); !words.empty())
        list.add(words, target, fame - penalty, body.notable ? Renown::wide : Renown::obscure);
    };
    add(body.designation.whole);
    // "Tokio" is more often a slip than a faint asteroid.
    add(body.designation.proper,
        body.notable || is_comet ? 0 : std::clamp(25 * (body.magnitude.value_or(15) - 7), 0.0, 46.0));
    if (body.name != body.designation.whole && body.name != body.designation.proper) add(body.name);
    if (is_comet || (body.notable && body.designation.code.ends_with('I'))) add(body.designation.code);
    for (const std::string& name : body.other_names) add(name);
    if (body.type == assets::SmallBody::Type::dwarf_planet) list.add_hint("dwarf planets", target, fame - 20);
    if (body.type == assets::SmallBody::Type::spacecraft) list.add_hint("spacecraft", target, fame - 20);
    if (body.notable && is_comet) list.add_hint("comets", target, fame - 20);
    if (!body.about.empty() && body.designation.code.size() <= 2 &&
        body.type == assets::SmallBody::Type::asteroid)
      list.add_hint("asteroids", target, fame - 20);
  }
}

void list_small_body_motions(const System& now, const System& later, Motions& motions) {
  constexpr double faintest_mag = 7;
  std::vector<Target> watched = motions.chosen;
  for (const int index : now.library().derived<SmallBodyIndex>().bright(
           now.observer().offset_m - now.origin_m(), now.observer().time.tdb_days, faintest_mag))
    watched.push_back(small_body_target(index));
  for (const Target& target : watched) {
    if (target.kind != &small_body_kind) continue;
    const assets::SmallBody& body = small_body_at(now.library(), target.index);
    motions.movers.push_back(
        {.target = target,
         .now_m = now.geometric_m(target) - now.observer().offset_m,
         .later_m = later.geometric_m(target) - later.observer().offset_m,
         .radius_m = radii_of(body).x,
         .spin_rad_s = body.turn_days ? 2 * astro::pi / (*body.turn_days * astro::day_s) : 0});
  }
}

void list_small_showpieces(const assets::Library& library, const Night& night,
                           std::vector<Showpiece>& showpieces) {
  const auto midnight = astro::Instant::from_utc((night.from_utc_days + night.until_utc_days) / 2);
  const System system(library, {.time = midnight, .anchor = earth_target(library)});
  for (const int index : library.derived<SmallBodyIndex>().bright(-system.origin_m(), midnight.tdb_days, 9)) {
    const assets::SmallBody& body = small_body_at(library, index);
    const double magnitude = *object_of(library, small_body_target(index))->magnitude(system);
    if (!is_trusted(body, midnight.tdb_days) || magnitude > 9) continue;
    if (body.type == assets::SmallBody::Type::comet) {
      showpieces.push_back(
          {small_body_target(index), std::clamp(130 - 10 * magnitude, 35.0, 100.0), magnitude > 3.5,
           magnitude < 4 ? "Its tail points away from the Sun." : "Look for a soft, round glow."});
    } else if (body.notable || magnitude < 8) {
      showpieces.push_back({small_body_target(index), std::min(75 - 5.5 * magnitude, 90.0), false,
                            "It looks like a star, but moves from night to night."});
    }
  }
  for (const int index : library.bodies[0].children) {
    if (library.bodies[index].type != assets::BodyType::comet) continue;
    const double magnitude = *object_of(library, body_target(index))->magnitude(system);
    if (magnitude < 9)
      showpieces.push_back(
          {body_target(index), std::clamp(130 - 10 * magnitude, 35.0, 100.0), magnitude > 3.5});
  }
}

}  // namespace

const ObjectKind small_body_kind{make_object<SmallBodyObject>, small_body_with_id, list_small_body_names,
                                 list_small_body_motions, list_small_showpieces};

}  // namespace orrery::sky
