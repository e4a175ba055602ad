#include "server/scene/space/catalogue/targets.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "protocol/link.hpp"
#include "server/assets/slug.hpp"
#include "server/scene/space/catalogue/wording.hpp"

namespace orrery::scene::space {
namespace {

std::optional<Target> target_of_kind(Target::Kind kind, std::optional<int> index) {
  if (!index) return std::nullopt;
  return Target{kind, *index};
}

std::optional<Target> star_numbered(const assets::Library& library, std::string_view digits) {
  std::uint32_t hip = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), hip);
  if (error != std::errc() || end != digits.end()) return std::nullopt;
  return target_of_kind(Target::Kind::star, library.find_star(hip));
}

std::optional<Target> place_on(const assets::Library& library, std::string_view body, std::string_view slug) {
  const auto ground = library.find_body(body);
  const auto place = ground ? library.find_place(*ground, slug) : std::nullopt;
  if (!place) return std::nullopt;
  return Target{Target::Kind::place, *ground, *place};
}

std::optional<Target> target_with_bare_name(const assets::Library& library, const std::string& slug) {
  if (slug == "milkyway" || slug == "milky-way") return Target{Target::Kind::galaxy};
  if (const auto figure = library.find_constellation(slug))
    return Target{Target::Kind::constellation, *figure};
  std::optional<int> brightest;
  for (const auto& [star, names] : library.star_names) {
    if (!names.proper.empty() && assets::slug_of(names.proper.front()) == slug) {
      brightest = std::min(star, brightest.value_or(star));
    }
  }
  if (brightest) return Target{Target::Kind::star, *brightest};
  // Almost any word is a small town somewhere, and a mistyped link should fail.
  const auto city = place_on(library, "earth", slug);
  return city && library.bodies[city->index].places[city->place].population >= 1e6 ? city : std::nullopt;
}

}  // namespace

std::optional<Target> find_target(const assets::Library& library, std::string_view id) {
  std::vector<std::string> names;
  for (const auto name : protocol::split_link_text(id, '/')) {
    if (!name.empty()) names.push_back(assets::slug_of(name));
  }
  if (names.empty() || id.find(":-") != std::string_view::npos) return std::nullopt;
  const std::string& last = names.back();
  if (const auto body = library.find_body(last)) return Target{Target::Kind::body, *body};
  if (last.starts_with("hip-")) return star_numbered(library, std::string_view(last).substr(4));
  if (last.starts_with("asterism-")) {
    return target_of_kind(Target::Kind::constellation, library.find_constellation(last.substr(9)));
  }
  if (names.size() > 1) return place_on(library, names[names.size() - 2], last);
  return target_with_bare_name(library, last);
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
