#include "server/sky/search/search.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "server/assets/slug.hpp"
#include "server/sky/deep_sky.hpp"
#include "server/sky/search/lookup.hpp"
#include "server/sky/search/names.hpp"
#include "server/sky/search/query_words.hpp"
#include "server/sky/search/slips.hpp"

namespace orrery::sky {
namespace {

/// What each kind of match adds to a name's fame.
namespace fit {
constexpr float whole = 60;
constexpr float whole_but_short = 0;  // Three letters are more often the start of something famous.
constexpr float short_village = 22;   // Four are more often a slip for a planet than a village's name.
constexpr float described = 20;
constexpr float own_language = 42;
constexpr float unfinished_description = -8;
constexpr float first_words = -10;
constexpr float start = -20;
constexpr float later_words = -22;
constexpr float start_of_later_word = -36;
constexpr float slip = -18;  // Each, after the cost of a start.
constexpr float unfinished_with_slips = -14;
}  // namespace fit

bool has_digits_of(const Spelling& typed, const Spelling& name) {
  constexpr auto digits = "0123456789";
  std::size_t at = 0;
  for (const char letter : typed.letters) {
    if (letter < '0' || letter > '9') continue;
    at = name.letters.find_first_of(digits, at);
    if (at == std::string::npos || name.letters[at] != letter) return false;
    ++at;
  }
  return true;
}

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
  // A different number is another thing, and no slip.
  if (most_slips == 0 || !has_digits_of(typed, name)) return std::nullopt;
  const Slips slips = count_slips(typed.letters, name.letters, most_slips);
  if (slips.in_whole <= most_slips) return fit::start + fit::slip * static_cast<float>(slips.in_whole);
  if (size < 5 || slips.in_start > std::min(most_slips, 2)) return std::nullopt;
  return fit::start + fit::slip * static_cast<float>(slips.in_start) + fit::unfinished_with_slips - longer;
}

/// A query read as a name with words about it on one side: "Paris, Texas", "planet Mars".
struct Reading {
  Spelling name;
  unsigned about = 0;  ///< A bit for each of the query's other words.
  /// Words of a letter or two fit too much by chance, unless they are whole, as "TX" is.
  bool has_long_word = false;
};

std::vector<Reading> readings_of(std::span<const std::string> words) {
  std::vector<Reading> readings;
  const auto is_long = [](const std::string& word) { return word.size() > 2; };
  for (std::size_t cut = 1; cut < words.size() && words.size() <= QueryWords::most_words; ++cut) {
    const auto first = words.first(cut);
    const auto last = words.subspan(cut);
    readings.push_back(
        {Spelling(first), (1U << words.size()) - (1U << cut), std::ranges::any_of(last, is_long)});
    readings.push_back({Spelling(last), (1U << cut) - 1, std::ranges::any_of(first, is_long)});
  }
  return readings;
}

std::optional<float> fit_of(QueryWords& query_words, const Reading& reading, const KnownName& known) {
  const std::string& typed = reading.name.letters;
  if ((reading.name.letter_set & ~known.spelling.letter_set) != 0 ||
      !known.spelling.has_edge_at(typed.size()) || !known.spelling.letters.starts_with(typed)) {
    return std::nullopt;
  }
  const QueryWords::Fit words = query_words.of(known.target);
  if ((words.started & reading.about) != reading.about) return std::nullopt;
  const bool whole = (words.whole & reading.about) != 0;
  const bool telling = typed.size() > 1 && (reading.has_long_word || whole);
  return (telling ? fit::described : fit::start_of_later_word) + (whole ? 0 : fit::unfinished_description) +
         (known.spelling.letters.size() == typed.size() ? 0 : fit::start);
}

struct Match {
  float score = 0;
  Target target;
};

/// "HIP 32349", "NGC 224", a bare number, or a link's target.
std::optional<Match> match_by_id(const assets::Library& library, std::string_view query,
                                 std::span<const std::string> words) {
  if (const std::array slug{assets::slug_of(query)};
      query.find('/') == std::string_view::npos && designation_in(slug[0])) {
    if (const auto target = deep_sky_kind.with_id(library, slug)) return Match{1000, *target};
  }
  const std::string letters = Spelling(words).letters;
  const bool says_hip = letters.starts_with("hip");
  const std::string number = letters.substr(says_hip ? 3 : 0);
  const bool is_number = (says_hip || words.size() == 1) && !number.empty() &&
                         number.find_first_not_of("0123456789") == std::string::npos;
  if (!is_number && query.find_first_of("/:") == std::string_view::npos) return std::nullopt;
  const auto target = find_target(library, is_number ? "hip:" + number : query);
  if (!target) return std::nullopt;
  return Match{is_number && !says_hip && number.size() < 3 ? 0.0F : 1000.0F, *target};
}

std::vector<Target> best_targets(std::vector<Match> matches, std::size_t limit) {
  const auto worse = [](const Match& a, const Match& b) {
    return a.score != b.score ? a.score < b.score : a.target.packed() > b.target.packed();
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

std::vector<Target> SearchIndex::find(std::string_view query, std::string_view within, std::size_t limit,
                                      std::string_view language) const {
  if (query.size() > longest_query_bytes) {
    throw protocol::Error("bad_query",
                          fmt::format("The search is longer than {} bytes.", longest_query_bytes));
  }
  if (!assets::plain_words(query)) throw protocol::Error("bad_query", "The search is not UTF-8 text.");
  const auto scope = within.empty() ? nullptr : object_of(library_, target_named(library_, within));
  const auto words = search_words(query);
  if (words.empty()) return {};

  const Spelling typed(words);
  std::vector<Match> matches;
  if (const auto match = match_by_id(library_, query, words)) matches.push_back(*match);
  const auto lists = name_lists(library_);
  const auto gather = [&](const Spelling& name, const auto& fit) {
    for (const auto list : names_like(lists, name)) {
      for (const KnownName& known : list) {
        const bool is_own = known.language != nullptr && *known.language == language;
        if (known.language != nullptr && !is_own && known.spelling.letters != name.letters) continue;
        if (const auto score = fit(known))
          matches.push_back({known.fame + *score + (is_own ? fit::own_language : 0), known.target});
      }
    }
  };
  gather(typed, [&](const KnownName& known) {
    const auto score = fit_of(typed, known.spelling);
    return score == fit::whole && typed.letters.size() == 4 && known.renown != Renown::wide
               ? fit::short_village
               : score;
  });
  QueryWords query_words(library_, words);
  for (const Reading& reading : readings_of(words))
    gather(reading.name, [&](const KnownName& known) { return fit_of(query_words, reading, known); });
  if (scope) std::erase_if(matches, [&](const Match& match) { return !scope->contains(match.target); });
  return best_targets(std::move(matches), std::min(limit, most_results));
}

}  // namespace orrery::sky
