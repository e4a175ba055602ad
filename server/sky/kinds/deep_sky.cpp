#include "server/sky/deep_sky.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/assets/slug.hpp"
#include "server/astro/rotation.hpp"
#include "server/astro/units.hpp"
#include "server/sky/constellation_at.hpp"
#include "server/sky/kinds/deep_sky_facts.hpp"
#include "server/sky/search/names.hpp"
#include "server/sky/showpiece.hpp"
#include "server/sky/system.hpp"

namespace orrery::sky {
namespace {

using assets::DeepType;

/// "m31", "sh2-276". One with no plain number goes by its name.
std::string deep_sky_id(const assets::DeepObject& object) {
  if (!object.is_numbered()) return assets::slug_of(object.name);
  std::string slug = assets::slug_of(object.designation());
  if (!slug.starts_with("sh2")) std::erase(slug, '-');
  return slug;
}

class DeepSkyObject : public Object {
 public:
  using Object::Object;

  std::string id() const override { return deep_sky_id(entry()); }
  std::string name() const override {
    return entry().name.empty() ? designation_in_words(entry().designation()) : entry().name;
  }
  std::string name_in_sentence() const override {
    const std::string text = name();
    const auto ends_with = [&](std::string_view word) { return text.ends_with(word); };
    const bool takes_article =
        std::ranges::any_of(std::array{"Nebula", "Galaxy", "Cluster", "Cloud", "Group", "Dwarf", "ades"},
                            ends_with) &&
        text.find("'s") == std::string::npos && !text.starts_with("The ");
    return takes_article ? fmt::format("the {}", text) : text;
  }
  std::string_view type() const override {
    if (entry().is_galaxy()) return "galaxy";
    switch (entry().type) {
      case DeepType::group:
        return "galaxies";
      case DeepType::globular:
      case DeepType::open:
      case DeepType::stars:
        return "cluster";
      case DeepType::black_hole:
        return "black-hole";
      default:
        return "nebula";
    }
  }
  std::string detail() const override {
    const std::string_view what = deep_type_in_words(entry().type);
    if (surrounds_us()) return "Our group of galaxies";
    const std::string& figure = library().constellations[constellation_at(library(), entry().direction)].name;
    if (entry().name.empty() || !entry().is_numbered()) return fmt::format("{} in {}", what, figure);
    return fmt::format("{} in {}, {}", what, figure, designation_in_words(entry().designation()));
  }
  std::vector<std::string> keywords() const override { return {detail(), name(), entry().designations}; }
  FactSheet facts(const astro::Instant& /*time*/) const override {
    return deep_sky_facts(library(), entry());
  }

  bool contains(const Target& other) const override {
    const auto index = other.index_among(deep_sky_kind);
    return other == target() || (index && entry().holds(catalogue().objects[*index]));
  }

  glm::dvec3 heliocentric_m(const System& /*system*/) const override { return entry().position_m(); }
  double radius_m() const override { return entry().radius_m(); }
  std::optional<double> magnitude(const System& system) const override {
    if (!entry().magnitude) return std::nullopt;
    const double distance_m = glm::distance(system.geometric_m(target()), system.observer().offset_m);
    return *entry().magnitude + 5 * std::log10(std::max(distance_m, radius_m()) / entry().distance_m);
  }
  Framing framing() const override {
    if (!entry().has_distance()) return framing::Figure{.width_rad = span_rad()};
    if (!surrounds_us())
      return framing::Cloud{-entry().direction, {0, 0, 1}, span_rad() * entry().distance_m};
    // From the side, with the Milky Way and Andromeda level.
    const glm::dvec3 up = glm::normalize(glm::cross(astro::icrf_from_galactic()[2], entry().direction));
    return framing::Cloud{glm::cross(entry().direction, up), up, 1.1 * radius_m()};
  }

 private:
  const assets::DeepSky& catalogue() const { return library().derived<assets::DeepSky>(); }
  const assets::DeepObject& entry() const { return catalogue().objects[target().index]; }
  bool surrounds_us() const { return radius_m() > entry().distance_m; }

  /// How much of the sky shows it well: all of it, unless its photograph is narrower or would be a blur.
  double span_rad() const {
    constexpr double fewest_texels = 300;
    const double usual_rad =
        entry().type == DeepType::dwarf ? 1e3 * astro::parsec_m / entry().distance_m : 1e-3;
    const double span_rad = (entry().major_rad > 0 ? entry().major_rad : usual_rad) *
                            (entry().type == DeepType::black_hole ? 2.2 : 1.15);
    if (entry().type == DeepType::group) return 0.8 * span_rad;
    if (entry().photographs.empty()) return 1.15 * span_rad;
    const assets::Photograph& best = catalogue().photographs[entry().photographs.front()];
    const double width_rad = best.width_rad();
    return std::clamp(span_rad, width_rad * std::min(fewest_texels / best.width_px, 0.9), width_rad);
  }
};

/// By designation, or by id for those without a number.
struct DeepSkyIndex {
  explicit DeepSkyIndex(const assets::Library& library) {
    const auto& catalogue = library.derived<assets::DeepSky>();
    objects.reserve(3 * catalogue.objects.size());
    for (int index = 0; index < std::ssize(catalogue.objects); ++index) {
      for (const auto designation : protocol::parts_of(catalogue.objects[index].designations, '|'))
        objects.emplace(designation, index);
    }
    for (const int index : catalogue.unnumbered)
      objects.emplace(deep_sky_id(catalogue.objects[index]), index);
  }

  std::unordered_map<std::string, int> objects;
};

std::optional<Target> deep_sky_with_id(const assets::Library& library, std::span<const std::string> slugs) {
  if (slugs.size() > 1) return std::nullopt;
  const auto& objects = library.derived<DeepSkyIndex>().objects;
  const auto found = objects.find(designation_in(slugs[0]).value_or(slugs[0]));
  return found == objects.end() ? std::nullopt : std::optional(deep_sky_target(found->second));
}

/// Of the numbers only Messier's are listed, so that they complete as one types. Search reads the others as
/// ids.
void list_deep_sky_names(const assets::Library& library, NameList& list) {
  const auto& objects = library.derived<assets::DeepSky>().objects;
  for (int index = 0; index < std::ssize(objects); ++index) {
    const assets::DeepObject& object = objects[index];
    const Target target = deep_sky_target(index);
    const bool described = object.is_messier() || !object.about.empty();
    const double fame = object.designations.empty()
                            ? 70
                            : (described ? 56 : 42) + object.appeal / 5 - object.magnitude.value_or(10) / 4;
    if (object.is_messier()) list.add(object.designation(), target, fame);
    if (!object.name.empty()) list.add(object.name, target, fame);
    for (const auto name : protocol::parts_of(object.other_names, '|')) list.add(name, target, fame - 12);
  }
}

void list_deep_sky_showpieces(const assets::Library& library, const Night& /*night*/,
                              std::vector<Showpiece>& showpieces) {
  const auto& objects = library.derived<assets::DeepSky>().objects;
  for (int index = 0; index < std::ssize(objects); ++index) {
    const assets::DeepObject& object = objects[index];
    if (object.appeal > 0)
      showpieces.push_back(
          {deep_sky_target(index), object.appeal, object.type != DeepType::open, object.about});
  }
}

}  // namespace

const ObjectKind deep_sky_kind{make_object<DeepSkyObject>, deep_sky_with_id, list_deep_sky_names, nullptr,
                               list_deep_sky_showpieces};

}  // namespace orrery::sky
