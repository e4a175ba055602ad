#include "server/scene/space/catalogue/search.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "server/assets/slug.hpp"
#include "server/scene/space/catalogue/names.hpp"
#include "server/scene/space/catalogue/spelling.hpp"
#include "server/scene/space/catalogue/targets.hpp"

namespace orrery::scene::space {
namespace {

/// What each kind of match adds to a name's fame.
namespace fit {
constexpr float whole = 60;
constexpr float whole_but_short = 0;  // Three letters are more often the start of something famous.
constexpr float described = 20;
constexpr float first_words = -10;
constexpr float start = -20;
constexpr float later_words = -22;
constexpr float start_of_later_word = -36;
constexpr float slip = -18;  // Each, after the cost of a start.
constexpr float unfinished_with_slips = -14;
}  // namespace fit

std::optional<float> fit_of(const Spelling& typed, const Spelling& name) {
  const std::size_t size = typed.letters.size();
  const int most_slips = size < 4 ? 0 : size < 7 ? 1 : size < 10 ? 2 : 3;
  const int strangers = std::popcount(typed.letter_set & ~name.letter_set);
  if (strangers > most_slips || name.letters.size() + most_slips < size) return std::nullopt;
  const float longer = static_cast<float>(name.letters.size()) / 10;
  for (std::size_t at = strangers == 0 ? name.letters.find(typed.letters) : std::string::npos;
       at != std::string::npos; at = name.letters.find(typed.letters, at + 1)) {
    if (name.letters.size() == size) return size > 3 ? fit::whole : fit::whole_but_short;
    const bool finished = size > 3 && name.has_edge_at(at + size);
    if (at == 0) return (finished ? fit::first_words : fit::start) - longer;
    if (name.has_edge_at(at)) return (finished ? fit::later_words : fit::start_of_later_word) - longer;
  }
  if (most_slips == 0) return std::nullopt;
  const Slips slips = count_slips(typed.letters, name.letters, most_slips);
  if (slips.in_whole <= most_slips) return fit::start + fit::slip * static_cast<float>(slips.in_whole);
  if (size < 5 || slips.in_start > std::min(most_slips, 2)) return std::nullopt;
  return fit::start + fit::slip * static_cast<float>(slips.in_start) + fit::unfinished_with_slips - longer;
}

/// A query read as a name with words about it on one side: "Paris, Texas", "planet Mars".
struct Reading {
  Spelling name;
  std::span<const std::string> about;
};

std::vector<Reading> readings_of(std::span<const std::string> words) {
  constexpr std::size_t most_words = 8;
  std::vector<Reading> readings;
  for (std::size_t cut = 1; cut < words.size() && words.size() <= most_words; ++cut) {
    readings.push_back({Spelling(words.first(cut)), words.subspan(cut)});
    readings.push_back({Spelling(words.subspan(cut)), words.first(cut)});
  }
  return readings;
}

std::optional<float> fit_of(const assets::Library& library, const Reading& reading, const KnownName& known) {
  const std::string& typed = reading.name.letters;
  if ((reading.name.letter_set & ~known.spelling.letter_set) != 0 ||
      !known.spelling.has_edge_at(typed.size()) || !known.spelling.letters.starts_with(typed)) {
    return std::nullopt;
  }
  std::string detail = detail_of(library, known.target) + " in on of the";
  if (detail.find("United States") != std::string::npos) detail += " USA America";
  if (detail.find("United Kingdom") != std::string::npos) detail += " UK England Scotland Wales";
  const auto words = search_words(detail);
  for (const std::string& word : reading.about) {
    if (std::ranges::none_of(words, [&](const std::string& other) { return other.starts_with(word); })) {
      return std::nullopt;
    }
  }
  // Words of a letter or two fit too much by chance.
  const bool telling = typed.size() > 1 &&
                       std::ranges::any_of(reading.about, [](const auto& word) { return word.size() > 2; });
  return (telling ? fit::described : fit::start_of_later_word) +
         (known.spelling.letters.size() == typed.size() ? 0 : fit::start);
}

bool lies_within(const assets::Library& library, const Target& target, const Target& scope) {
  if (target == scope || scope.kind == Target::Kind::galaxy) return true;
  if (scope.kind == Target::Kind::constellation && target.kind == Target::Kind::star) {
    const assets::Constellation& figure = library.constellations[scope.index];
    return constellation_of(library, target.index) == &figure ||
           std::ranges::any_of(figure.lines, [&](const auto& line) {
             return line.first == target.index || line.second == target.index;
           });
  }
  if (scope.kind != Target::Kind::body) return false;
  if (target.kind != Target::Kind::body && target.kind != Target::Kind::place) return false;
  int body = target.index;
  while (body > scope.index) body = library.bodies[body].parent;
  return body == scope.index;
}

struct Match {
  float score = 0;
  Target target;
};

/// "HIP 32349", a bare number, or a link's target.
std::optional<Match> match_by_id(const assets::Library& library, std::string_view query,
                                 const std::string& letters) {
  const bool says_hip = letters.starts_with("hip");
  const std::string number = letters.substr(says_hip ? 3 : 0);
  const bool is_number = !number.empty() && number.find_first_not_of("0123456789") == std::string::npos;
  if (!is_number && query.find_first_of("/:") == std::string_view::npos) return std::nullopt;
  const auto target = find_target(library, is_number ? "hip:" + number : query);
  if (!target) return std::nullopt;
  return Match{is_number && !says_hip && number.size() < 3 ? 0.0F : 1000.0F, *target};
}

std::vector<Target> best_targets(std::vector<Match> matches, std::size_t limit) {
  const auto worse = [](const Match& a, const Match& b) {
    return std::tie(a.score, b.target.kind, b.target.index, b.target.place) <
           std::tie(b.score, a.target.kind, a.target.index, a.target.place);
  };
  std::vector<Target> targets;
  for (std::ranges::make_heap(matches, worse); !matches.empty() && targets.size() < limit;
       matches.pop_back()) {
    std::ranges::pop_heap(matches, worse);
    if (std::ranges::count(targets, matches.back().target) == 0) targets.push_back(matches.back().target);
  }
  return targets;
}

}  // namespace

struct SearchIndex::Names {
  const assets::Library& library;
  std::vector<KnownName> all;
};

SearchIndex::SearchIndex(const assets::Library& library)
    : names_(std::make_unique<Names>(Names{library, known_names(library)})) {}

SearchIndex::~SearchIndex() = default;

std::vector<Target> SearchIndex::find(std::string_view query, std::string_view within,
                                      std::size_t limit) const {
  if (query.size() > longest_query_bytes) {
    throw protocol::Error("bad_query",
                          fmt::format("The search is longer than {} bytes.", longest_query_bytes));
  }
  if (!assets::plain_words(query)) throw protocol::Error("bad_query", "The search is not UTF-8 text.");
  const assets::Library& library = names_->library;
  const Target scope = within.empty() ? Target{Target::Kind::galaxy} : target_named(library, within);
  const auto words = search_words(query);
  if (words.empty()) return {};

  const Spelling typed(words);
  const auto readings = readings_of(words);
  std::vector<Match> matches;
  if (const auto match = match_by_id(library, query, typed.letters)) matches.push_back(*match);
  for (const KnownName& known : names_->all) {
    std::optional<float> best = fit_of(typed, known.spelling);
    for (const Reading& reading : readings) best = std::max(best, fit_of(library, reading, known));
    if (best) matches.push_back({known.fame + *best, known.target});
  }
  std::erase_if(matches, [&](const Match& match) { return !lies_within(library, match.target, scope); });
  return best_targets(std::move(matches), std::min(limit, most_results));
}

}  // namespace orrery::scene::space
