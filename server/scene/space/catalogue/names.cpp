#include "server/scene/space/catalogue/names.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "protocol/link.hpp"
#include "server/assets/slug.hpp"
#include "server/scene/space/catalogue/targets.hpp"

namespace orrery::scene::space {
namespace {

/// From U+03B1, which includes the final sigma.
constexpr auto greek_letters = std::to_array<std::string_view>(
    {"alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
     "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",   "rho",   "sigma",
     "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"});

void spell_out_greek(std::string& word) {
  if (word.size() < 2 || (word[0] != '\xCE' && word[0] != '\xCF')) return;
  const unsigned code = (static_cast<unsigned>(word[0]) & 31U) << 6U | (static_cast<unsigned>(word[1]) & 63U);
  if (code - 0x3B1 < greek_letters.size()) word.replace(0, 2, greek_letters.at(code - 0x3B1));
}

class NameList {
 public:
  explicit NameList(const assets::Library& library) : library_(library) {}

  void add(std::string_view name, const Target& target, double fame) {
    names.push_back({Spelling(search_words(name)), target, static_cast<float>(fame)});
  }

  void add_body(int index) {
    const assets::Body& body = library_.bodies[index];
    const double fame = body.parent <= 0 || body.slug == "moon" ? 98 : 78;
    const double size = std::log10(body.radii_m.x) / 4;  // Titan before Titania, and Saturn before Sirius.
    add(body.name, {Target::Kind::body, index}, fame + size);
    if (assets::slug_of(body.name) != body.slug) add(body.slug, {Target::Kind::body, index}, fame + size);
    if (body.parent > 0) {
      const std::string& planet = library_.bodies[body.parent].name;
      for (const std::string& name : {"moons of " + planet, planet + "'s moons"})
        add(name, {Target::Kind::body, index}, 50 + size);
    }
  }

  /// A country's name finds its first three cities.
  void add_places(int index) {
    const assets::Body& body = library_.bodies[index];
    const double familiar = body.slug == "earth"  ? 50
                            : body.slug == "moon" ? 31
                            : body.slug == "mars" ? 27
                                                  : 20;
    std::map<std::string, int> seen_in_country;
    for (int i = 0; i < std::ssize(body.places); ++i) {
      const assets::Place& place = body.places[i];
      const Target target{Target::Kind::place, index, i};
      const double size = std::log10(std::max(place.diameter_m / 1e3, 1.0));
      add(place.name, target, place.population > 0 ? 26 + 18 * size : familiar + 6 * size);
      const std::string country = place.region.substr(place.region.rfind(',') + 1);
      if (place.population > 0 && !country.empty() && seen_in_country[country]++ < 3)
        add(country, target, 36 + size);
    }
  }

  void add_star(int index, const assets::StarNames& known) {
    const Target star{Target::Kind::star, index};
    const double magnitude = library_.stars[index].magnitude;
    const double fame = std::max(78 - 7 * magnitude, 41 - magnitude / 10);
    for (const std::string& name : known.proper)
      add(name, star, &name == known.proper.data() ? fame : fame - 20);
    for (const std::string& designation : known.designations)
      add_designation(designation, star, 45 - magnitude);
  }

  std::vector<KnownName> names;

 private:
  /// "α1 Cen" is also "α1 Centauri", "α Cen" and "α Centauri".
  void add_designation(std::string_view designation, const Target& star, double fame) {
    auto parts = protocol::split_link_text(designation, ' ');
    if (parts.size() < 2) return;
    const auto figure =
        std::ranges::find(library_.constellations, parts[1], &assets::Constellation::abbreviation);
    if (figure == library_.constellations.end()) return;
    const std::string_view full = parts[0];
    const std::string_view bare = full.substr(0, full.find_first_of("0123456789"));
    for (const std::string* constellation : {&figure->abbreviation, &figure->genitive}) {
      parts[1] = *constellation;
      parts[0] = full;
      add(fmt::format("{}", fmt::join(parts, " ")), star, fame);
      parts[0] = bare;
      if (!bare.empty() && bare != full) add(fmt::format("{}", fmt::join(parts, " ")), star, fame);
    }
  }

  const assets::Library& library_;
};

}  // namespace

Spelling::Spelling(std::span<const std::string> words) : word_edges(1) {
  for (const std::string& word : words) {
    letters += word;
    if (letters.size() < 64) word_edges |= std::uint64_t{1} << letters.size();
  }
  for (const unsigned char letter : letters) letter_set |= std::uint64_t{1} << (letter % 64U);
}

std::vector<std::string> search_words(std::string_view text) {
  static const std::map<std::string, std::string> usual = {
      {"saint", "st"}, {"mt", "mount"}, {"ft", "fort"}, {"alfa", "alpha"}};
  auto words = assets::plain_words(text).value_or(std::vector<std::string>());
  if (words.size() > 1 && words[0] == "the") words.erase(words.begin());
  for (std::string& word : words) {
    spell_out_greek(word);
    if (const auto found = usual.find(word); found != usual.end()) word = found->second;
  }
  return words;
}

std::vector<KnownName> known_names(const assets::Library& library) {
  NameList list(library);
  list.add("Milky Way", {Target::Kind::galaxy}, 90);
  for (int i = 0; i < std::ssize(library.bodies); ++i) {
    list.add_body(i);
    list.add_places(i);
  }
  for (const auto& [index, known] : library.star_names) list.add_star(index, known);
  for (int i = 0; i < std::ssize(library.constellations); ++i) {
    const assets::Constellation& figure = library.constellations[i];
    const Target target{Target::Kind::constellation, i};
    float brightest = 6;
    for (const auto& [from, to] : figure.lines) {
      brightest = std::min({brightest, library.stars[from].magnitude, library.stars[to].magnitude});
    }
    const double fame = 80 - 3 * std::max(brightest, 0.0F);
    list.add(figure.name, target, fame);
    list.add(figure.abbreviation, target, 50);
    list.add(figure.english, target, fame - 15);
    for (const std::string& name : figure.other_names) list.add(name, target, fame - 10);
  }
  for (const auto& [id, name] : library.aliases) {
    if (const auto target = find_target(library, id)) list.add(name, *target, 64);
  }
  return std::move(list.names);
}

}  // namespace orrery::scene::space
