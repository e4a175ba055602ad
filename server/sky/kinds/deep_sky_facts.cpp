#include "server/sky/kinds/deep_sky_facts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/astro/units.hpp"
#include "server/sky/deep_sky.hpp"
#include "server/sky/wording.hpp"

namespace orrery::sky {
namespace {

struct DeepTypeWords {
  std::string_view name;
  std::string_view about;
};

/// In the order of assets::DeepType.
constexpr auto deep_type_words = std::to_array<DeepTypeWords>({
    {"Spiral galaxy", "A flat, turning island of billions of stars, with young ones along its arms."},
    {"Barred spiral galaxy", "A flat, turning island of billions of stars, whose arms begin at a bar."},
    {"Lenticular galaxy", "A disc of billions of stars, without spiral arms."},
    {"Elliptical galaxy", "A rounded swarm of old stars, with little gas left to make new ones."},
    {"Irregular galaxy", "A ragged galaxy, rich in gas and young stars."},
    {"Dwarf galaxy", "A small, dim galaxy of old stars."},
    {"Galaxy", "An island of stars far beyond the Milky Way."},
    {"Cluster of galaxies", "Many galaxies, held together by gravity."},
    {"Globular cluster", "A ball of many thousands of stars, nearly as old as the universe."},
    {"Open cluster", "A loose family of stars that were born together."},
    {"Nebula", "A cloud of gas that glows in the light of hot stars."},
    {"Reflection nebula", "A cloud of dust, lit by the stars near it."},
    {"Planetary nebula", "A shell of gas thrown off by a dying star. It has nothing to do with planets."},
    {"Supernova remnant", "The spreading wreck of a star that exploded."},
    {"Dark nebula", "A cloud of dust that hides what is behind it."},
    {"Black hole", ""},
    {"One star or a few", "It was catalogued as a nebula, but is only one star or a few."},
    {"Doubtful entry", "Nothing has been identified for certain where the catalogue puts it."},
});

const DeepTypeWords& words_for(assets::DeepType type) {
  return deep_type_words.at(static_cast<std::size_t>(type));
}

std::string deep_distance_in_words(const assets::DeepObject& object) {
  using enum assets::DistanceBasis;
  std::string length = length_in_words(object.distance_m, 2);
  switch (object.basis) {
    case measured:
      return length;
    case redshift:
      return fmt::format("About {}, from its redshift", length);
    case virgo_member:
      return "About 54 million light years, as part of the Virgo Cluster";
    default:
      return "Not in the catalogue";
  }
}

std::string deep_brightness_in_words(const assets::DeepObject& object) {
  const float magnitude = object.magnitude.value_or(0);
  // Spread light is harder to see than a star's.
  const float as_star = magnitude + (object.type == assets::DeepType::open ? 0.5F : 1.5F);
  return fmt::format(fmt::runtime(as_star < 3.5    ? "Magnitude {:.1f}: easy to see"
                                  : as_star < 6.5  ? "Magnitude {:.1f}: seen from a dark place"
                                  : as_star < 9.5  ? "Magnitude {:.1f}: needs binoculars"
                                  : as_star < 13.5 ? "Magnitude {:.1f}: needs a telescope"
                                                   : "Magnitude {:.1f}: needs a large telescope or a camera"),
                     magnitude);
}

std::string deep_size_in_words(const assets::DeepObject& object) {
  constexpr double moon_arcmin = 31;
  const double arcmin = object.major_rad / astro::degree * 60;
  const double steps = arcmin > moon_arcmin ? 10 : 100;
  if (arcmin < 0.001) return count_in_words(arcmin * 60e6, "microarcsecond", 2);
  if (arcmin < 1) return count_in_words(arcmin * 60, "arcsecond", 2);
  return fmt::format(
      "{}, or {}",
      arcmin < 60 ? count_in_words(arcmin, "arcminute", 2) : count_in_words(arcmin / 60, "degree", 2),
      ratio_in_words(std::round(arcmin / moon_arcmin * steps) / steps, "the Moon's"));
}

}  // namespace

std::string_view deep_type_in_words(assets::DeepType type) { return words_for(type).name; }

FactSheet deep_sky_facts(const assets::Library& library, const assets::DeepObject& object) {
  FactSheet sheet{object.about.empty() ? std::string(words_for(object.type).about) : object.about, {}};
  const auto add = [&](std::string label, std::string value) {
    if (!value.empty()) sheet.facts.push_back({std::move(label), std::move(value)});
  };
  const bool surrounds_us = object.radius_m() > object.distance_m;
  const bool is_nothing = object.type >= assets::DeepType::stars;
  if (!is_nothing) add(surrounds_us ? "To its middle" : "Distance", deep_distance_in_words(object));
  if (object.magnitude) add("Brightness", deep_brightness_in_words(object));
  if (object.major_rad > 0 && object.has_distance())
    add("Width", fmt::format("About {}", length_in_words(2 * object.radius_m(), 2)));
  if (object.major_rad > 0 && !surrounds_us) add("Width in the sky", deep_size_in_words(object));

  std::vector<std::string> designations;
  for (const auto each : protocol::parts_of(object.designations, '|'))
    designations.push_back(designation_in_words(each));
  add("In catalogues", fmt::format("{}", fmt::join(designations, ", ")));
  add("Also called", fmt::format("{}", fmt::join(protocol::parts_of(object.other_names, '|'), ", ")));

  std::vector<std::string> credits;
  for (const int index : object.photographs) {
    const assets::Photograph& photograph = library.derived<assets::DeepSky>().photographs[index];
    std::string credit = fmt::format("{} ({})", photograph.by, photograph.licence);
    if (std::ranges::find(credits, credit) == credits.end()) credits.push_back(std::move(credit));
  }
  add("Photograph", fmt::format("{}", fmt::join(credits, "; ")));
  if (credits.empty() && !is_nothing && object.type != assets::DeepType::group) {
    add("This picture", object.type == assets::DeepType::dark
                            ? "Only its place is marked"
                            : "An impression, from its type, size and angle");
  }
  return sheet;
}

}  // namespace orrery::sky
