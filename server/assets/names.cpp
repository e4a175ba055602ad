#include "server/assets/names.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "server/assets/files.hpp"
#include "server/assets/ids.hpp"
#include "server/assets/slug.hpp"

namespace orrery::assets {
namespace {

constexpr int most_chief_places = 20000;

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
  explicit NameList(const Library& library) : library_(library) {}

  void add(std::string_view name, const Target& target, double fame) {
    names.chief.push_back({Spelling(search_words(name)), target, static_cast<float>(fame)});
  }

  void add_hint(std::string_view name, const Target& target, double fame) {
    add(name, target, fame);
    names.chief.back().is_hint = true;
  }

  void add_body(int index) {
    const Body& body = library_.bodies[index];
    const double fame = body.parent <= 0 || body.slug == "moon" ? 98 : 78;
    const double size = std::log10(body.radii_m.x) / 4;  // Titan before Titania, and Saturn before Sirius.
    add(body.name, {Target::Kind::body, index}, fame + size);
    if (slug_of(body.name) != body.slug) add(body.slug, {Target::Kind::body, index}, fame + size);
    if (body.parent > 0) {
      const std::string& planet = library_.bodies[body.parent].name;
      for (const std::string& name : {"moons of " + planet, planet + "'s moons"})
        add_hint(name, {Target::Kind::body, index}, 50 + size);
    }
  }

  void add_places(int index) {
    const Body& body = library_.bodies[index];
    const double familiar = body.slug == "earth"  ? 50
                            : body.slug == "moon" ? 31
                            : body.slug == "mars" ? 27
                                                  : 20;
    for (int i = 0; i < std::ssize(body.places); ++i) {
      const Place& place = body.places[i];
      const Target target{Target::Kind::place, index, i};
      const double size = std::log10(std::max(place.diameter_m / 1e3, 1.0));
      const auto words = search_words(place.name);
      if (place.population <= 0 || words.empty()) {
        add(place.name, target, familiar + 6 * size);
        continue;
      }
      // A village stays ahead of the small crater that was named after it.
      const double fame = std::max(26 + 18 * size, 35 + 3 * size);
      const bool is_minor = i >= most_chief_places && place.kind == "town";
      add_town(is_minor ? names.towns.at(static_cast<unsigned char>(words[0][0])) : names.chief, words,
               target, fame);
      if (!is_minor) add_regions(place, target, size);
    }
  }

  void add_star(int index, const StarNames& known) {
    const Target star{Target::Kind::star, index};
    const double magnitude = library_.stars[index].magnitude;
    const double fame = std::max(78 - 7 * magnitude, 41 - magnitude / 10);
    for (const std::string& name : known.proper)
      add(name, star, &name == known.proper.data() ? fame : fame - 20);
    for (const std::string& designation : known.designations)
      add_designation(designation, star, 45 - magnitude);
  }

  Names names;

 private:
  /// "Newcastle upon Tyne" is also "Newcastle", and "Frankfurt am Main" is "Frankfurt".
  static void add_town(std::vector<KnownName>& list, std::span<const std::string> words, const Target& target,
                       double fame) {
    constexpr auto joining_words =
        std::to_array<std::string_view>({"upon", "on", "under", "in", "by", "am", "an", "im", "bei", "ob",
                                         "aan", "sur", "en", "de", "del", "di", "nad"});
    list.push_back({Spelling(words), target, static_cast<float>(fame)});
    const auto joint = std::ranges::find_first_of(words.subspan(1), joining_words);
    if (joint != words.end() && joint + 1 != words.end())
      list.push_back({Spelling({words.begin(), joint}), target, static_cast<float>(fame - 2)});
  }

  /// A country leads to its first three cities, and a region or another name to the first.
  void add_regions(const Place& place, const Target& target, double size) {
    const std::string_view country = trim(std::string_view(place.region).substr(place.region.rfind(',') + 1));
    for (const std::string_view region : regions_of(place)) {
      if (region != country && place.population < 1e5) continue;
      const int earlier = cities_seen_[region]++;
      const double fame = (region == country ? 36 : 30) + size;
      if (earlier < (region == country ? 3 : 1)) add_hint(region, target, fame);
      const auto others =
          earlier == 0 ? library_.region_names.find(std::string(region)) : library_.region_names.end();
      if (others == library_.region_names.end()) continue;
      for (const std::string& other : others->second) {
        if (other.size() > 3 || region == country) add_hint(other, target, fame - 2);
      }
    }
  }

  /// "α1 Cen" is also "α1 Centauri", "α Cen" and "α Centauri".
  void add_designation(std::string_view designation, const Target& star, double fame) {
    auto parts = split(designation, ' ');
    if (parts.size() < 2) return;
    const auto figure = std::ranges::find(library_.constellations, parts[1], &Constellation::abbreviation);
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

  const Library& library_;
  std::unordered_map<std::string_view, int> cities_seen_;
};

Names known_names(const Library& library) {
  NameList list(library);
  list.add("Milky Way", {Target::Kind::galaxy}, 90);
  for (int i = 0; i < std::ssize(library.bodies); ++i) {
    list.add_body(i);
    list.add_places(i);
  }
  for (const auto& [index, known] : library.star_names) list.add_star(index, known);
  for (int i = 0; i < std::ssize(library.constellations); ++i) {
    const Constellation& figure = library.constellations[i];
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
    if (const auto target = target_with_id(library, slugs_in_id(id))) list.add(name, *target, 64);
  }
  for (const auto& [region, others] : library.region_names)
    list.names.region_words[region] = search_words(fmt::format("{}", fmt::join(others, " ")));
  return std::move(list.names);
}

}  // namespace

Spelling::Spelling(std::span<const std::string> words) : word_edges(1) {
  for (const std::string& word : words) {
    letters += word;
    if (letters.size() < 64) word_edges |= std::uint64_t{1} << letters.size();
  }
  for (const unsigned char letter : letters) letter_set |= std::uint64_t{1} << (letter % 64U);
}

std::vector<std::string> search_words(std::string_view text) {
  constexpr auto usual = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"saint", "st"}, {"mt", "mount"}, {"ft", "fort"}, {"alfa", "alpha"}});
  auto words = plain_words(text).value_or(std::vector<std::string>());
  if (words.size() > 1 && words[0] == "the") words.erase(words.begin());
  for (std::string& word : words) {
    spell_out_greek(word);
    for (const auto& [other, chosen] : usual) {
      if (word == other) word = chosen;
    }
  }
  return words;
}

std::vector<std::string_view> regions_of(const Place& place) {
  std::vector<std::string_view> regions;
  for (const std::string* list : {&place.within, &place.region}) {
    for (const auto part : split(*list, ',')) {
      if (!trim(part).empty() && std::ranges::count(regions, trim(part)) == 0) regions.push_back(trim(part));
    }
  }
  return regions;
}

const Names& names_in(const Library& library) {
  const NameIndex& index = *library.names;
  std::call_once(index.listed_, [&] { index.names_ = known_names(library); });
  return index.names_;
}

}  // namespace orrery::assets
