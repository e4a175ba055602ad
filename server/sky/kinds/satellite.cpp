#include <charconv>
#include <chrono>
#include <cmath>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "protocol/text.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"
#include "server/sky/ground.hpp"
#include "server/sky/motions.hpp"
#include "server/sky/satellites/satellites.hpp"
#include "server/sky/search/names.hpp"
#include "server/sky/surface_points.hpp"
#include "server/sky/wording.hpp"

namespace orrery::sky {
namespace {

class SatelliteObject : public Object {
 public:
  using Object::Object;

  std::string id() const override { return fmt::format("sat:{}", satellite_.number); }
  std::string name() const override { return famous_ != nullptr ? famous_->name : satellite_.name; }
  std::string name_in_sentence() const override {
    return famous_ != nullptr ? famous_->in_sentence : satellite_.name;
  }
  std::string_view type() const override { return "satellite"; }
  std::vector<std::string> keywords() const override { return {kind_in_words(), "satellite", "NORAD"}; }

  /// Whoever searches for a satellite means to find it today.
  std::string detail() const override {
    const std::chrono::duration<double> unix_s = std::chrono::system_clock::now().time_since_epoch();
    const double today = astro::utc_days_from_unix(unix_s.count());
    if (satellite_.fresh_orbit(today) != nullptr) return kind_in_words();
    return fmt::format("{}, as of {}. For today, start Orrery with fresh --satellites", kind_in_words(),
                       epoch_in_words(today));
  }

  FactSheet facts(const astro::Instant& time) const override {
    FactSheet sheet{famous_ != nullptr ? famous_->about : "", {}};
    std::vector<Fact>& facts = sheet.facts;
    const astro::sgp4::Elements& elements = satellite_.nearest_orbit(time.utc_days).elements();
    if (const auto why = absence(time)) {
      facts.push_back({"Position", *why});
    } else {
      add_present_facts(time, facts);
    }
    facts.push_back({"One orbit", duration_in_words(astro::day_s / elements.revolutions_a_day)});
    facts.push_back({"Tilt of its orbit", fmt::format("{:.1f}°", elements.inclination_rad / astro::degree)});
    facts.push_back(
        {"In catalogues", satellite_.launch.empty()
                              ? fmt::format("NORAD {}", satellite_.number)
                              : fmt::format("NORAD {}, {}", satellite_.number, satellite_.launch)});
    return sheet;
  }

  std::optional<std::string> absence(const astro::Instant& time) const override {
    if (satellite_state(satellite_, time.utc_days)) return std::nullopt;
    const std::string epoch = epoch_in_words(time.utc_days);
    if (satellite_.fresh_orbit(time.utc_days) != nullptr)
      return fmt::format("By its orbit of {}, {} is not in the sky at this date.", epoch, name_in_sentence());
    return fmt::format(
        "The orbit that Orrery has for {} is of {}, and holds for only 30 days. Go to that date, or start "
        "Orrery with --satellites and a fresh file or address from CelesTrak.",
        name_in_sentence(), epoch);
  }

  std::optional<Target> parent() const override { return earth_; }
  std::optional<Target> anchor() const override { return target(); }

  glm::dvec3 heliocentric_m(const System& system) const override {
    return system.heliocentric_m(earth_.index) + from_earth_m(system);
  }

  glm::dvec3 velocity_m_s(const astro::Instant& time) const override {
    return astro::state(library().bodies[earth_.index].orbit, time.tdb_days).velocity_m_s +
           state_at(time).velocity_m_s;
  }

  glm::dvec3 position_m(const System& system) const override {
    if (system.observer().anchor == target()) return glm::dvec3(0);
    return system.body(earth_.index).position_m + from_earth_m(system);
  }

  /// Its axes are ahead, to the left, and up.
  ApparentState apparent(const System& system) const override {
    const auto [at_m, speed_m_s] = state_at(system.observer().time);
    const glm::dvec3 up = glm::normalize(at_m);
    const glm::dvec3 left = glm::normalize(glm::cross(at_m, speed_m_s));
    return {
        position_m(system), glm::dvec3(radius_m()), {glm::cross(left, up), left, up}, system.observer().time};
  }

  double radius_m() const override { return 50; }

  std::optional<double> magnitude(const System& system) const override {
    const glm::dvec3 to_sun = glm::normalize(-system.heliocentric_m(earth_.index));
    const double sunlight = satellite_sunlight(state_at(system.observer().time).position_m, to_sun);
    if (sunlight == 0 || absence(system.observer().time)) return std::nullopt;
    return satellite_magnitude(satellite_, to_sun, system.observer().offset_m - position_m(system)) -
           2.5 * std::log10(sunlight);
  }

  Framing framing() const override { return framing::Point{earth_}; }

  /// The whole orbit, opened a little towards the Sun, with the satellite in front.
  std::optional<Vantage> vantage(const System& system) const override {
    const glm::dmat3 axes = apparent(system).icrf_from_body;
    const double sunwards = glm::dot(axes[1], system.heliocentric_m(earth_.index)) < 0 ? 1 : -1;
    const double distance_m = glm::length(from_earth_m(system));
    const double opening = distance_m < 2 * system.scale().radii_m(earth_.index).x ? 0.3 : 0.5;
    return Vantage{earth_,
                   glm::dvec3(0),
                   glm::normalize(axes[2] + 0.2 * axes[0] + opening * sunwards * axes[1]),
                   {0, 0, 1},
                   1.08 * distance_m};
  }

 private:
  std::string kind_in_words() const { return famous_ != nullptr ? famous_->kind : "Satellite"; }
  std::string epoch_in_words(double utc_days) const {
    return day_in_words(satellite_.nearest_orbit(utc_days).elements().epoch_utc_days);
  }

  /// ICRF. While it is absent it waits where it was at its epoch, for a camera that rides on it.
  astro::StateVector state_at(const astro::Instant& time) const {
    auto state = satellite_state(satellite_, time.utc_days);
    if (!state) state = satellite_.nearest_orbit(time.utc_days).state(0);
    const auto [at_m, speed_m_s] = state.value_or(astro::StateVector{{7e6, 0, 0}, {0, 7.5e3, 0}});
    const glm::dmat3 axes = astro::sgp4::icrf_from_teme(time);
    return {axes * at_m, axes * speed_m_s};
  }

  glm::dvec3 from_earth_m(const System& system) const {
    return state_at(system.observer().time).position_m *
           (system.scale().radii_m(earth_.index).x / library().bodies[earth_.index].radii_m.x);
  }

  void add_present_facts(const astro::Instant& time, std::vector<Fact>& facts) const {
    const Observer centre{.time = time, .anchor = earth_};
    const auto [at_m, speed_m_s] = state_at(time);
    const Ground ground(library(), centre);
    const protocol::Coordinates below = ground.coordinates(at_m);
    const bool is_lit = satellite_sunlight(at_m, glm::normalize(System(library(), centre).origin_m())) > 0.5;
    const double age_days =
        std::abs(time.utc_days - satellite_.nearest_orbit(time.utc_days).elements().epoch_utc_days);
    facts.push_back({"Height", length_in_words(ground.level_m(at_m))});
    facts.push_back({"Speed", fmt::format("{} a second", length_in_words(glm::length(speed_m_s)))});
    facts.push_back(
        {"Above", name_of(SurfacePoint{earth_.index, below.latitude_deg, below.longitude_deg}, 1)});
    facts.push_back({"Light", is_lit ? "In sunlight" : "In the Earth's shadow"});
    facts.push_back(
        {"Position",
         fmt::format(fmt::runtime(age_days < 7 ? "From its orbit of {}"
                                               : "From its orbit of {}, so it may be minutes early or late"),
                     epoch_in_words(time.utc_days))});
    facts.push_back({"To ride along", "Choose Follow, or press F"});
  }

  // The store never loses a satellite.
  std::shared_ptr<const assets::SatelliteSet> set_ = library().satellites->current();
  const assets::Satellite& satellite_ = *set_->find(satellite_number(target()));
  const FamousSatellite* famous_ = fame_of(satellite_.number);
  Target earth_ = earth_target(library());
};

std::optional<Target> satellite_with_id(const assets::Library& library, std::span<const std::string> slugs) {
  const std::string& slug = slugs.back();
  const std::size_t digits = slug.find('-') + 1;
  if (!slug.starts_with("sat-") && !slug.starts_with("norad-")) return std::nullopt;
  int number = 0;
  const auto [end, error] = std::from_chars(slug.data() + digits, slug.data() + slug.size(), number);
  if (error != std::errc() || *end != '\0' || library.satellites->current()->find(number) == nullptr)
    return std::nullopt;
  return satellite_target(number);
}

void list_famous_satellites(const assets::Library& /*library*/, NameList& list) {
  for (const FamousSatellite& famous : famous_satellites()) {
    const Target target = satellite_target(famous.number);
    list.add(famous.name, target, famous.appeal);
    for (const std::string_view name : protocol::parts_of(famous.other_names, '|'))
      list.add(name, target, famous.appeal - 4);
    list.add_hint("satellites", target, famous.appeal / 2);
  }
}

struct SatelliteNames {
  explicit SatelliteNames(const assets::SatelliteSet& set) {
    for (const assets::Satellite& satellite : set.all) {
      // Of a fleet, those with the newest orbits.
      const double fame = 6 + satellite.orbits.back().elements().epoch_utc_days / 5e3;
      const auto add = [&](std::string_view name) {
        if (const auto words = search_words(name); !words.empty())
          list.add(words, satellite_target(satellite.number), fame, Renown::obscure);
      };
      add(satellite.name);
      add(std::to_string(satellite.number));
      if (const std::size_t open = satellite.name.find('('); open != std::string::npos)
        add(satellite.name.substr(open));
    }
  }

  NameList list;
};

std::shared_ptr<const NameList> satellite_names(const assets::Library& library) {
  const auto set = library.satellites->current();
  return {set, &set->indexes.from<SatelliteNames>(*set).list};
}

void list_satellite_motions(const System& now, const System& later, Motions& motions) {
  const assets::Library& library = now.library();
  const Observer& observer = now.observer();
  if (!library.satellites->near(observer.time.utc_days)) return;
  std::vector<Target> watched;
  std::ranges::copy_if(motions.chosen, std::back_inserter(watched),
                       [](const Target& one) { return one.kind == &satellite_kind; });
  const std::size_t chosen = watched.size();
  const bool on_earth = observer.anchor == earth_target(library) && glm::length(observer.offset_m) < 6.5e6;
  for (const FamousSatellite& famous : on_earth ? famous_satellites() : std::span<const FamousSatellite>())
    watched.push_back(satellite_target(famous.number));
  for (std::size_t i = 0; i < watched.size(); ++i) {
    const auto object = object_of(library, watched[i]);
    if (object->absence(observer.time)) continue;
    if (i >= chosen && (!object->magnitude(now) || now.is_below_horizon(watched[i]))) continue;
    motions.movers.push_back({.target = watched[i],
                              .now_m = now.geometric_m(watched[i]) - observer.offset_m,
                              .later_m = later.geometric_m(watched[i]) - later.observer().offset_m,
                              .spin_rad_s = 1.2e-3});
  }
}

}  // namespace

const ObjectKind satellite_kind{.make = make_object<SatelliteObject>,
                                .with_id = satellite_with_id,
                                .list_names = list_famous_satellites,
                                .list_motions = list_satellite_motions,
                                .list_showpieces = list_satellite_passes,
                                .changing_names = satellite_names};

}  // namespace orrery::sky
