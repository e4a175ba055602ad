#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "server/assets/patterns.hpp"
#include "server/astro/units.hpp"
#include "server/sky/constellation_at.hpp"
#include "server/sky/search/names.hpp"
#include "server/sky/system.hpp"

namespace orrery::sky {
namespace {

/// An asterism, or a constellation of another culture.
class PatternObject : public Object {
 public:
  using Object::Object;

  std::string id() const override { return "pattern:" + pattern().slug; }
  std::string name() const override { return pattern().names.front(); }
  std::string name_in_sentence() const override {
    return fmt::format(fmt::runtime(culture() != nullptr ? "the figure {}" : "the asterism {}"), name());
  }
  std::string_view type() const override { return "constellation"; }
  std::string detail() const override {
    const std::string what =
        culture() != nullptr ? fmt::format("{} constellation", culture()->name) : "Asterism";
    return pattern().names.size() > 1 ? fmt::format("{}: {}", what, pattern().names[1]) : what;
  }

  FactSheet facts(const astro::Instant& /*time*/) const override {
    std::set<std::string> regions;
    for (const int star : stars())
      regions.insert(
          library().constellations[constellation_at(library(), library().stars[star].position_m)].name);
    FactSheet sheet{culture() != nullptr
                        ? fmt::format("A figure of the {} sky.", culture()->name)
                        : "A well-known pattern of stars, though not one of the 88 official constellations.",
                    {{"Brightest star", name_of(library(), star_target(*stars().begin()))},
                     {"Lies in", fmt::format("{}", fmt::join(regions, ", "))},
                     {"Stars in the figure", std::to_string(stars().size())}}};
    const auto& names = pattern().names;
    if (names.size() > 1)
      sheet.facts.push_back(
          {"Also called", fmt::format("{}", fmt::join(names.begin() + 1, names.end(), ", "))});
    if (culture() != nullptr)
      sheet.facts.push_back({"Recorded by", fmt::format("{} ({})", culture()->by, culture()->licence)});
    return sheet;
  }

  bool contains(const Target& other) const override {
    return other == target() || (other.star() && stars().contains(other.index));
  }

  glm::dvec3 heliocentric_m(const System& system) const override {
    constexpr double typical_distance_m = 300 * astro::light_year_m;
    glm::dvec3 sum{0};
    for (const int star : stars())
      sum += glm::normalize(library().stars[star].position_at(system.observer().time.tdb_days));
    return glm::normalize(sum) * typical_distance_m;
  }
  Framing framing() const override {
    framing::Figure framing;
    for (const int star : stars()) framing.outline.push_back(star_target(star));
    return framing;
  }

 private:
  const assets::Pattern& pattern() const {
    return library().derived<assets::Patterns>().patterns[target().index];
  }
  const assets::Culture* culture() const {
    const std::optional<int> index = pattern().culture;
    return index ? &library().derived<assets::Patterns>().cultures[*index] : nullptr;
  }
  /// The brightest first.
  std::set<int> stars() const {
    std::set<int> all;
    for (const auto& [from, to] : pattern().lines) all.insert({from, to});
    return all;
  }
};

std::optional<Target> pattern_with_id(const assets::Library& library, std::span<const std::string> slugs) {
  constexpr std::string_view prefix = "pattern-";
  if (!slugs.back().starts_with(prefix)) return std::nullopt;
  const auto& patterns = library.derived<assets::Patterns>().patterns;
  const auto found = std::ranges::find(patterns, std::string_view(slugs.back()).substr(prefix.size()),
                                       &assets::Pattern::slug);
  if (found == patterns.end()) return std::nullopt;
  return Target{&pattern_kind, static_cast<int>(found - patterns.begin())};
}

void list_pattern_names(const assets::Library& library, NameList& list) {
  const auto& patterns = library.derived<assets::Patterns>().patterns;
  for (int index = 0; index < std::ssize(patterns); ++index) {
    for (const std::string& name : patterns[index].names) {
      if (patterns[index].culture) {
        list.add(search_words(name), {&pattern_kind, index}, 6, Renown::obscure);
      } else {
        list.add(name, {&pattern_kind, index}, 60);
      }
    }
  }
}

}  // namespace

const ObjectKind pattern_kind{make_object<PatternObject>, pattern_with_id, list_pattern_names};

}  // namespace orrery::sky
