#include "server/scene/space/catalogue/targets.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "protocol/link.hpp"
#include "server/assets/ids.hpp"
#include "server/assets/names.hpp"
#include "server/assets/slug.hpp"
#include "server/scene/space/catalogue/description.hpp"
#include "server/scene/space/catalogue/wording.hpp"

namespace orrery::scene::space {
namespace {

bool is_usual_name_of_star(const assets::Library& library, const Target& target, std::string_view slug) {
  return target.kind == Target::Kind::star && assets::slug_of(name_of(library, target)) == slug;
}

/// What search matches exactly: a whole name, or a place's with its region after it. `ground` keeps to the
/// places on one body.
std::optional<Target> target_with_name(const assets::Library& library, const std::string& slug,
                                       std::optional<int> ground) {
  const auto words = assets::search_words(slug);
  if (words.size() > Description::most_words) return std::nullopt;
  Description description(library, words);
  std::optional<Target> best;
  std::pair<bool, float> highest;
  for (std::size_t size = words.size(); size > 0 && !best; --size) {
    const assets::Spelling typed{std::span(words).first(size)};
    const unsigned rest = (1U << words.size()) - (1U << size);
    for (const auto list : assets::names_in(library).lists_for(typed)) {
      for (const assets::KnownName& known : list) {
        if (known.spelling.letter_set != typed.letter_set || known.is_hint ||
            known.spelling.letters != typed.letters)
          continue;
        if (ground && (known.target.kind != Target::Kind::place || known.target.index != *ground)) continue;
        if (rest != 0 && (description.of_regions(known.target).whole & rest) != rest) continue;
        const std::pair standing(is_usual_name_of_star(library, known.target, slug), known.fame);
        if (best && standing <= highest) continue;
        best = known.target;
        highest = standing;
      }
    }
  }
  return best;
}

}  // namespace

std::optional<Target> find_target(const assets::Library& library, std::string_view id) {
  const auto slugs = assets::slugs_in_id(id);
  if (slugs.empty() || id.find(":-") != std::string_view::npos) return std::nullopt;
  if (const auto target = assets::target_with_id(library, slugs)) return target;
  if (slugs.size() > 1) {
    const auto ground = library.find_body(slugs[slugs.size() - 2]);
    return ground ? target_with_name(library, slugs.back(), ground) : std::nullopt;
  }
  // Among the bearers of a bare name, a star's usual name comes first, then a large city's slug, then fame.
  const auto named = target_with_name(library, slugs[0], std::nullopt);
  if (named && is_usual_name_of_star(library, *named, slugs[0])) return named;
  const auto city = assets::target_with_id(library, std::array{std::string("earth"), slugs[0]});
  return city && city->kind == Target::Kind::place &&
                 library.bodies[city->index].places[city->place].population >= 1e6
             ? city
             : named;
}

Target target_named(const assets::Library& library, std::string_view id) {
  if (const auto target = find_target(library, id)) return *target;
  const std::string_view shown = id.size() <= 200 && assets::plain_words(id) ? id : "that";
  throw protocol::Error("unknown_target",
                        fmt::format("No body, star, constellation or place is called \"{}\".", shown));
}

std::string_view kind_of(const assets::Library& library, const Target& target) {
  constexpr auto body_types =
      std::to_array<std::string_view>({"star", "planet", "dwarf planet", "moon", "asteroid", "comet"});
  switch (target.kind) {
    case Target::Kind::body:
      return body_types.at(static_cast<std::size_t>(library.bodies[target.index].type));
    case Target::Kind::star:
      return "star";
    case Target::Kind::place:
      return "place";
    case Target::Kind::constellation:
      return "constellation";
    case Target::Kind::galaxy:
      break;
  }
  return "galaxy";
}

std::string detail_of(const assets::Library& library, const Target& target) {
  switch (target.kind) {
    case Target::Kind::body: {
      const assets::Body& body = library.bodies[target.index];
      if (body.parent < 0) return "Our star";
      const std::string kind = capitalised(kind_of(library, target));
      return body.parent == 0 ? kind : kind + " of " + name_in_sentence(library.bodies[body.parent]);
    }
    case Target::Kind::star: {
      const auto* figure = constellation_of(library, target.index);
      return figure == nullptr ? "Star" : "Star in " + figure->name;
    }
    case Target::Kind::place: {
      const assets::Body& body = library.bodies[target.index];
      const assets::Place& place = body.places[target.place];
      if (place.region.empty()) return capitalised(place.kind) + " on " + name_in_sentence(body);
      return capitalised(place.kind) + ", " + place.region;
    }
    case Target::Kind::constellation:
      return "Constellation: the " + library.constellations[target.index].english;
    case Target::Kind::galaxy:
      break;
  }
  return "Our galaxy";
}

std::string name_in_sentence(const assets::Body& body) {
  return body.name == "Sun" || body.name == "Earth" || body.name == "Moon" ? "the " + body.name : body.name;
}

const assets::Constellation* constellation_of(const assets::Library& library, int star) {
  const auto names = library.star_names.find(star);
  if (names == library.star_names.end()) return nullptr;
  const auto parts = protocol::split_link_text(names->second.bayer, ' ');
  if (parts.size() < 2) return nullptr;
  const auto found =
      std::ranges::find(library.constellations, parts[1], &assets::Constellation::abbreviation);
  return found == library.constellations.end() ? nullptr : &*found;
}

}  // namespace orrery::scene::space
