#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/astro/units.hpp"
#include "server/sky/kinds/classic_sights.hpp"
#include "server/sky/kinds/star_planets.hpp"
#include "server/sky/motions.hpp"
#include "server/sky/search/names.hpp"
#include "server/sky/wording.hpp"

namespace orrery::sky {
namespace {

/// With its article.
std::string_view colour_in_words(double kelvin) {
  constexpr auto colours = std::to_array<std::pair<double, std::string_view>>({{30000, "A blue"},
                                                                               {10500, "A blue-white"},
                                                                               {7300, "A white"},
                                                                               {6000, "A yellow-white"},
                                                                               {5200, "A yellow"},
                                                                               {3850, "An orange"},
                                                                               {0, "A red"}});
  return std::ranges::find_if(colours, [&](const auto& row) { return kelvin >= row.first; })->second;
}

class StarObject : public Object {
 public:
  using Object::Object;

  std::string id() const override { return "hip:" + std::to_string(star().hip); }
  std::string name() const override {
    if (names() == nullptr) return fmt::format("HIP {}", star().hip);
    return names()->proper.empty() ? names()->bayer : names()->proper.front();
  }
  std::string_view type() const override { return "star"; }
  std::string detail() const override {
    return figure() == nullptr ? "Star" : fmt::format("Star in {}", figure()->name);
  }

  FactSheet facts(const astro::Instant& time) const override {
    const double metres = glm::length(star().position_at(time.tdb_days));
    const int digits = metres < 100 * astro::light_year_m ? 3 : 2;
    const float magnitude = star().magnitude;
    const char* brightness = magnitude < 3.5   ? "Magnitude {:.1f}: easy to see"
                             : magnitude < 6.5 ? "Magnitude {:.1f}: seen from a dark place"
                                               : "Magnitude {:.1f}: needs binoculars or a telescope";
    FactSheet sheet{
        about(metres),
        {{"Distance", star().distance_measured ? length_in_words(metres, digits)
                                               : "Too far to measure well; its place here is a guess"},
         {"Brightness", fmt::format(fmt::runtime(brightness), magnitude)},
         {"Surface", fmt::format("About {} °C", number_in_words(star().temperature_k - 273, 2))}}};
    if (star().distance_measured) {
      sheet.facts.push_back({"Width", fmt::format("Roughly {} times the Sun's",
                                                  number_in_words(suns_wide(), suns_wide() < 10 ? 2 : 1))});
    }
    std::vector<std::string> others = names() != nullptr ? names()->designations : std::vector<std::string>();
    others.push_back(fmt::format("HIP {}", star().hip));
    sheet.facts.push_back({"In catalogues", fmt::format("{}", fmt::join(others, ", "))});
    add_planet_facts(library(), target().index, sheet);
    return sheet;
  }

  std::optional<Target> anchor() const override { return target(); }

  glm::dvec3 heliocentric_m(const System& system) const override {
    return star().position_at(system.observer().time.tdb_days);
  }
  double radius_m() const override { return assets::radius_m(star()); }
  std::optional<double> magnitude(const System& system) const override {
    const double distance_m = glm::distance(system.geometric_m(target()), system.observer().offset_m);
    return star().magnitude + 5 * std::log10(distance_m / glm::length(star().position_m));
  }
  Framing framing() const override { return framing::Globe{.from_any_side = true}; }

 private:
  const assets::Star& star() const { return library().stars[target().index]; }
  const assets::Constellation* figure() const { return library().constellation_of(target().index); }
  double suns_wide() const { return radius_m() / astro::sun_radius_m; }
  const assets::StarNames* names() const {
    const auto found = library().star_names.find(target().index);
    return found == library().star_names.end() ? nullptr : &found->second;
  }

  std::string about(double metres) const {
    static constexpr std::array what_it_is{"{0} star.", "{0} star in {1}.", "{0} giant star.",
                                           "{0} giant star in {1}."};
    const bool giant = star().distance_measured && suns_wide() > 10;
    std::vector sentences{
        fmt::format(fmt::runtime(what_it_is.at((giant ? 2 : 0) + (figure() != nullptr ? 1 : 0))),
                    colour_in_words(star().temperature_k), figure() != nullptr ? figure()->name : "")};
    if (target().index == 0) sentences.emplace_back("It is the brightest star in the night sky.");
    if (star().distance_measured) {
      sentences.push_back(fmt::format("Its light takes about {} to reach us.",
                                      count_in_words(metres / astro::light_year_m, "year", 2)));
    }
    return fmt::format("{}", fmt::join(sentences, " "));
  }
};

std::optional<Target> star_with_id(const assets::Library& library, std::span<const std::string> slugs) {
  constexpr std::string_view prefix = "hip-";
  if (!slugs.back().starts_with(prefix)) return std::nullopt;
  const std::string_view digits = std::string_view(slugs.back()).substr(prefix.size());
  std::uint32_t hip = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), hip);
  const auto index = error == std::errc() && end == digits.end() ? library.find_star(hip) : std::nullopt;
  return index ? std::optional(star_target(*index)) : std::nullopt;
}

/// "α1 Cen" is also "α1 Centauri", "α Cen" and "α Centauri".
void list_designation(const assets::Library& library, NameList& list, std::string_view designation,
                      const Target& star, double fame) {
  auto parts = protocol::split(designation, ' ');
  if (parts.size() < 2) return;
  const auto figure =
      std::ranges::find(library.constellations, parts[1], &assets::Constellation::abbreviation);
  if (figure == library.constellations.end()) return;
  const std::string_view full = parts[0];
  const std::string_view bare = full.substr(0, full.find_first_of("0123456789"));
  for (const std::string* constellation : {&figure->abbreviation, &figure->genitive}) {
    parts[1] = *constellation;
    parts[0] = full;
    list.add(fmt::format("{}", fmt::join(parts, " ")), star, fame);
    parts[0] = bare;
    if (!bare.empty() && bare != full) list.add(fmt::format("{}", fmt::join(parts, " ")), star, fame);
  }
}

void list_star_names(const assets::Library& library, NameList& list) {
  list_planet_host_names(library, list);
  for (const auto& [index, known] : library.star_names) {
    const double magnitude = library.stars[index].magnitude;
    const double fame = std::max(78 - 7 * magnitude, 41 - magnitude / 10);
    for (const std::string& name : known.proper)
      list.add(name, star_target(index), &name == known.proper.data() ? fame : fame - 20);
    for (const std::string& designation : known.designations)
      list_designation(library, list, designation, star_target(index), 45 - magnitude);
  }
}

void list_star_motions(const System& now, const System& /*later*/, Motions& motions) {
  // Aberration on the Earth, and the fastest proper motion on top of it.
  motions.add_background(3e-11);
  const Observer& observer = now.observer();
  if (const auto ridden = observer.anchor.star()) {
    motions.add_background(granules_rad_s * assets::radius_m(now.library().stars[*ridden]) /
                           glm::length(observer.offset_m));
  }
}

}  // namespace

const ObjectKind star_kind{make_object<StarObject>, star_with_id, list_star_names, list_star_motions,
                           list_star_showpieces};

}  // namespace orrery::sky
