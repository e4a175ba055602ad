#include "server/sky/search/lookup.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "server/assets/slug.hpp"
#include "server/sky/search/absent.hpp"
#include "server/sky/search/names.hpp"
#include "server/sky/search/query_words.hpp"

namespace orrery::sky {
namespace {

bool is_usual_name_of_star(const assets::Library& library, const Target& target, std::string_view slug) {
  return target.star() && assets::slug_of(name_of(library, target)) == slug;
}

/// What search matches exactly: a whole name, or a place's with its region after it. `ground` keeps to the
/// places on one body.
std::optional<Target> target_with_name(const assets::Library& library, const std::string& slug,
                                       std::optional<int> ground) {
  const auto words = search_words(slug);
  if (words.size() > QueryWords::most_words) return std::nullopt;
  QueryWords query_words(library, words);
  const auto lists = name_lists(library);
  std::optional<Target> best;
  std::pair<bool, float> highest;
  for (std::size_t size = words.size(); size > 0 && !best; --size) {
    const Spelling typed{std::span(words).first(size)};
    const unsigned rest = (1U << words.size()) - (1U << size);
    for (const auto list : names_like(lists, typed)) {
      for (const KnownName& known : list) {
        if (known.spelling.letter_set != typed.letter_set || known.is_hint ||
            known.spelling.letters != typed.letters)
          continue;
        if (ground && known.target.index_among(place_kind) != ground) continue;
        if (rest != 0 && (query_words.of_regions(known.target).whole & rest) != rest) continue;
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
  const auto slugs = slugs_in_id(id);
  if (slugs.empty() || id.find(":-") != std::string_view::npos) return std::nullopt;
  if (const auto target = target_with_id(library, slugs)) return target;
  if (slugs.size() > 1) {
    const auto ground = library.find_body(slugs[slugs.size() - 2]);
    if (ground) return target_with_name(library, slugs.back(), ground);
    // A comet's designation has a slash of its own: "C/2023 A3", "1P/Halley".
    const auto named =
        slugs.size() == 2 ? target_with_name(library, slugs[0] + "-" + slugs[1], std::nullopt) : std::nullopt;
    return named && (named->kind == &small_body_kind || named->body()) ? named : std::nullopt;
  }
  // Among the bearers of a bare name, a star's usual name comes first, then a large city's slug, then fame.
  const auto named = target_with_name(library, slugs[0], std::nullopt);
  if (named && is_usual_name_of_star(library, *named, slugs[0])) return named;
  const auto city = target_with_id(library, std::array{std::string("earth"), slugs[0]});
  const auto site = city ? framed_as<framing::Standpoint>(library, *city) : std::nullopt;
  return site && site->place->population >= 1e6 ? city : named;
}

Target target_named(const assets::Library& library, std::string_view id) {
  if (const auto target = find_target(library, id)) return *target;
  if (const auto why = id.size() <= 200 ? why_absent(library, id) : std::nullopt)
    throw protocol::Error("unknown_target", *why);
  const std::string_view shown = id.size() <= 200 && assets::plain_words(id) ? id : "that";
  throw protocol::Error("unknown_target",
                        fmt::format("No body, star, constellation or place is called \"{}\".", shown));
}

}  // namespace orrery::sky
