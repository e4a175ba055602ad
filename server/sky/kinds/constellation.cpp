#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "server/astro/units.hpp"
#include "server/sky/kinds/classic_sights.hpp"
#include "server/sky/search/names.hpp"
#include "server/sky/system.hpp"
#include "server/sky/wording.hpp"

namespace orrery::sky {
namespace {

/// The brightest first.
std::set<int> stars_in(const assets::Constellation& figure) {
  std::set<int> stars;
  for (const auto& [from, to] : figure.lines) stars.insert({from, to});
  return stars;
}

class ConstellationObject : public Object {
 public:
  using Object::Object;

  std::string id() const override { return "asterism:" + figure().slug; }
  std::string name() const override { return figure().name; }
  std::string name_in_sentence() const override { return fmt::format("the constellation {}", name()); }
  std::string_view type() const override { return "constellation"; }
  std::string detail() const override { return fmt::format("Constellation: the {}", figure().english); }

  FactSheet facts(const astro::Instant& /*time*/) const override {
    constexpr auto months =
        std::to_array<std::string_view>({"January", "February", "March", "April", "May", "June", "July",
                                         "August", "September", "October", "November", "December"});
    const std::set<int> stars = stars_in(figure());
    glm::dvec3 middle{0};
    std::set<double> distances_m;
    for (const int index : stars) {
      const assets::Star& star = library().stars[index];
      middle += glm::normalize(star.position_m);
      if (star.distance_measured) distances_m.insert(glm::length(star.position_m));
    }
    // At 9 in the evening on 1 January, right ascension 3.7 hours is on the meridian; it gains 2 hours a
    // month.
    const double hours = std::atan2(middle.y, middle.x) * 12 / astro::pi;
    const auto month = static_cast<std::size_t>(std::fmod(hours - 3.7 + 24, 24) / 2);

    FactSheet sheet{
        fmt::format("The {}. Its stars only seem close together: fly away, and the figure comes apart.",
                    figure().english),
        {{"Brightest star", name_of(library(), star_target(*stars.begin()))},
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

  bool contains(const Target& other) const override {
    const std::optional<int> star = other.star();
    if (!star) return other == target();
    return library().constellation_of(*star) == &figure() ||
           std::ranges::any_of(figure().lines,
                               [&](const auto& line) { return line.first == *star || line.second == *star; });
  }

  /// The middle of its figure, far away as seen from the Sun.
  glm::dvec3 heliocentric_m(const System& system) const override {
    constexpr double typical_distance_m = 300 * astro::light_year_m;
    glm::dvec3 sum{0};
    for (const auto& [from, to] : figure().lines) {
      for (const int star : {from, to})
        sum += glm::normalize(library().stars[star].position_at(system.observer().time.tdb_days));
    }
    return glm::normalize(sum) * typical_distance_m;
  }

  Framing framing() const override {
    framing::Figure framing;
    for (const int star : stars_in(figure())) framing.outline.push_back(star_target(star));
    return framing;
  }

 private:
  const assets::Constellation& figure() const { return library().constellations[target().index]; }
};

std::optional<Target> constellation_with_id(const assets::Library& library,
                                            std::span<const std::string> slugs) {
  constexpr std::string_view prefix = "asterism-";
  const std::string_view last = slugs.back();
  if (!last.starts_with(prefix) && slugs.size() > 1) return std::nullopt;
  const auto index = library.find_constellation(last.substr(last.starts_with(prefix) ? prefix.size() : 0));
  return index ? std::optional(constellation_target(*index)) : std::nullopt;
}

void list_constellation_names(const assets::Library& library, NameList& list) {
  for (int i = 0; i < std::ssize(library.constellations); ++i) {
    const assets::Constellation& figure = library.constellations[i];
    const Target target = constellation_target(i);
    const double fame = 80 - 3 * std::clamp(library.stars[*stars_in(figure).begin()].magnitude, 0.0F, 6.0F);
    list.add(figure.name, target, fame);
    list.add(figure.abbreviation, target, 50);
    list.add(figure.english, target, fame - 15);
    for (const std::string& name : figure.other_names) list.add(name, target, fame - 10);
  }
}

}  // namespace

const ObjectKind constellation_kind{make_object<ConstellationObject>, constellation_with_id,
                                    list_constellation_names, nullptr, list_constellation_showpieces};

}  // namespace orrery::sky
