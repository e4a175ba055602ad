#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include <fmt/core.h>

#include "protocol/text.hpp"
#include "server/sky/search/names.hpp"
#include "server/sky/shapes.hpp"
#include "server/sky/surface_points.hpp"
#include "server/sky/system.hpp"
#include "server/sky/wording.hpp"
#include "server/terrain/land.hpp"

namespace orrery::sky {
namespace {

/// The regions and the country that hold a place.
std::vector<std::string_view> regions_of(const assets::Place& place) {
  std::vector<std::string_view> regions;
  for (const std::string* list : {&place.within, &place.region}) {
    for (const auto part : protocol::parts_of(*list, ',')) {
      if (std::ranges::count(regions, part) == 0) regions.push_back(part);
    }
  }
  return regions;
}

class PlaceObject : public Object {
 public:
  using Object::Object;

  std::string id() const override { return body().id + "/" + place().slug; }
  std::string name() const override { return place().name; }
  std::string full_name() const override { return place().full_name(); }
  std::string_view type() const override { return "place"; }
  std::string detail() const override {
    if (!place().region.empty()) return fmt::format("{}, {}", capitalised(place().kind), place().region);
    return fmt::format("{} on {}", capitalised(place().kind), sky::name_in_sentence(body()));
  }
  std::vector<std::string> keywords() const override {
    return {place().population > 0 ? "city town" : place().kind, body().name};
  }
  std::vector<std::string_view> regions() const override { return regions_of(place()); }
  FactSheet facts(const astro::Instant& time) const override {
    return place_facts(library(), target().index, place(), detail(), time);
  }

  std::optional<Target> parent() const override { return ground(); }
  std::optional<Target> anchor() const override { return ground(); }

  glm::dvec3 heliocentric_m(const System& system) const override {
    return system.heliocentric_m(target().index) + from_centre_m(system);
  }
  glm::dvec3 position_m(const System& system) const override {
    return system.body(target().index).position_m + from_centre_m(system);
  }
  Framing framing() const override { return framing::Standpoint{&place()}; }

 private:
  Target ground() const { return body_target(target().index); }
  const assets::Body& body() const { return library().bodies[target().index]; }
  const assets::Place& place() const { return body().places[target().part]; }

  glm::dvec3 from_centre_m(const System& system) const {
    const ApparentState& seen = system.body(target().index);
    if (const assets::Shape* shape = shape_of(library(), ground())) {
      const glm::dvec3 up = assets::direction_of(place().latitude_deg, place().longitude_deg);
      return seen.icrf_from_body * up * (shape->radius_m(up) * enlargement(library(), ground(), seen));
    }
    // From afar the ground's height cannot be seen, and its tiles need not be read.
    const bool is_near = glm::distance(seen.position_m, system.observer().offset_m) < 1.5 * seen.radii_m.x;
    const terrain::Land* land = is_near ? terrain::land_of(library(), target().index) : nullptr;
    const double height_m = land != nullptr ? land->height_m(place().latitude_deg, place().longitude_deg) : 0;
    return seen.icrf_from_body * surface_point_m(seen.radii_m, body().geodetic, place().latitude_deg,
                                                 place().longitude_deg,
                                                 height_m * seen.radii_m.x / body().radii_m.x);
  }
};

std::optional<Target> place_with_id(const assets::Library& library, std::span<const std::string> slugs) {
  const auto ground = slugs.size() > 1 ? library.find_body(slugs[slugs.size() - 2]) : std::nullopt;
  const auto place = ground ? library.find_place(*ground, slugs.back()) : std::nullopt;
  return place ? std::optional(place_target(*ground, *place)) : std::nullopt;
}

class PlaceNameList {
 public:
  PlaceNameList(const assets::Library& library, NameList& list) : library_(library), list_(list) {}

  void add_places(int index) {
    constexpr int most_chief_places = 20000;
    const assets::Body& body = library_.bodies[index];
    const double familiar = body.slug == "earth"  ? 50
                            : body.slug == "moon" ? 31
                            : body.slug == "mars" ? 27
                                                  : 20;
    for (int i = 0; i < std::ssize(body.places); ++i) {
      const assets::Place& place = body.places[i];
      const Target target = place_target(index, i);
      const double size = std::log10(std::max(place.diameter_m / 1e3, 1.0));
      const auto words = search_words(place.name);
      if (place.population <= 0 || words.empty()) {
        list_.add(words, target, familiar + 6 * size);
        continue;
      }
      // A village stays ahead of the small crater that was named after it.
      const double fame = std::max(26 + 18 * size, 35 + 3 * size);
      const Renown renown = place.kind != "town"    ? Renown::wide
                            : i < most_chief_places ? Renown::local
                                                    : Renown::obscure;
      add_town(words, target, fame, renown);
      if (renown != Renown::obscure) add_regions(place, target, size);
    }
  }

 private:
  /// "Newcastle upon Tyne" is also "Newcastle", and "Frankfurt am Main" is "Frankfurt".
  void add_town(std::span<const std::string> words, const Target& target, double fame, Renown renown) {
    constexpr auto joining_words =
        std::to_array<std::string_view>({"upon", "on", "under", "in", "by", "am", "an", "im", "bei", "ob",
                                         "aan", "sur", "en", "de", "del", "di", "nad"});
    list_.add(words, target, fame, renown);
    const auto joint = std::ranges::find_first_of(words.subspan(1), joining_words);
    if (joint != words.end() && joint + 1 != words.end())
      list_.add(std::span(words.begin(), joint), target, fame - 2, renown);
  }

  /// A country leads to its first three cities, and a region or another name to the first.
  void add_regions(const assets::Place& place, const Target& target, double size) {
    const std::string_view country = protocol::split(place.region, ',').back();
    for (const std::string_view region : regions_of(place)) {
      if (region != country && place.population < 1e5) continue;
      const int earlier = cities_seen_[region]++;
      const double fame = (region == country ? 36 : 30) + size;
      if (earlier < (region == country ? 3 : 1)) list_.add_hint(region, target, fame);
      const auto others =
          earlier == 0 ? library_.region_names.find(std::string(region)) : library_.region_names.end();
      if (others == library_.region_names.end()) continue;
      for (const std::string& other : others->second) {
        if (other.size() > 3 || region == country) list_.add_hint(other, target, fame - 2);
      }
    }
  }

  const assets::Library& library_;
  NameList& list_;
  std::unordered_map<std::string_view, int> cities_seen_;
};

void list_place_names(const assets::Library& library, NameList& list) {
  PlaceNameList places(library, list);
  for (int body = 0; body < std::ssize(library.bodies); ++body) places.add_places(body);
}

}  // namespace

const ObjectKind place_kind{make_object<PlaceObject>, place_with_id, list_place_names};

}  // namespace orrery::sky
