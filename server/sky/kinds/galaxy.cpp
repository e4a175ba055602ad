#include "server/sky/galaxy.hpp"

#include <fmt/core.h>

#include "server/sky/motions.hpp"
#include "server/sky/search/names.hpp"
#include "server/sky/wording.hpp"

namespace orrery::sky {

namespace {

class GalaxyObject : public Object {
 public:
  using Object::Object;

  std::string id() const override { return "milkyway"; }
  std::string name() const override { return "Milky Way"; }
  std::string name_in_sentence() const override { return "the Milky Way"; }
  std::string_view type() const override { return "galaxy"; }
  std::string detail() const override { return "Our galaxy"; }

  FactSheet facts(const astro::Instant& /*time*/) const override {
    return {
        "Our galaxy: a flat spiral of stars, gas and dust. We see it from inside, as a pale band across the "
        "night sky.",
        {{"Width", fmt::format("About {}", length_in_words(2 * galaxy::radius_m, 1))},
         {"Stars", "100 to 400 billion"},
         {"From the Sun to its centre", length_in_words(galaxy::sun_distance_m, 2)},
         {"One orbit of the Sun", "About 230 million years"},
         {"This picture", "An impression, which turns a million times too fast"}}};
  }

  bool contains(const Target& /*other*/) const override { return true; }

  glm::dvec3 heliocentric_m(const System& /*system*/) const override { return galaxy::centre_m(); }
  /// Without aberration, as it is drawn.
  glm::dvec3 position_m(const System& system) const override {
    return system.origin_m() + galaxy::centre_m();
  }
  double radius_m() const override { return galaxy::radius_m; }
  Framing framing() const override {
    return framing::Disc{astro::icrf_from_galactic(), galaxy::sun_distance_m};
  }
};

std::optional<Target> galaxy_with_id(const assets::Library& /*library*/, std::span<const std::string> slugs) {
  if (slugs.size() > 1 || (slugs[0] != "milkyway" && slugs[0] != "milky-way")) return std::nullopt;
  return Target{&galaxy_kind};
}

void list_galaxy_names(const assets::Library& /*library*/, NameList& list) {
  list.add("Milky Way", {&galaxy_kind}, 90);
}

void list_galaxy_motions(const System& now, const System& /*later*/, Motions& motions) {
  const double from_sun_m = glm::distance(now.observer().offset_m, now.origin_m());
  motions.add_background(2 * astro::pi / (galaxy::shown_period_days * astro::day_s) *
                         std::min(1.0, from_sun_m / galaxy::radius_m));
}

}  // namespace

const ObjectKind galaxy_kind{make_object<GalaxyObject>, galaxy_with_id, list_galaxy_names,
                             list_galaxy_motions};

}  // namespace orrery::sky
