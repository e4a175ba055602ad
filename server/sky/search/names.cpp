#include "server/sky/search/names.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/assets/slug.hpp"
#include "server/sky/translations.hpp"

namespace orrery::sky {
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
  auto words = assets::plain_words(text).value_or(std::vector<std::string>());
  if (words.size() > 1 && words[0] == "the") words.erase(words.begin());
  for (std::string& word : words) {
    spell_out_greek(word);
    for (const auto& [other, chosen] : usual) {
      if (word == other) word = chosen;
    }
  }
  return words;
}

NameList::NameList(const assets::Library& library) {
  for (const ObjectKind* kind : all_kinds()) kind->list_names(library, *this);
  for (const auto& [id, name] : library.aliases) {
    if (const auto target = target_with_id(library, slugs_in_id(id))) add(name, *target, 64);
  }
  add_translations(library);
  for (const auto& [region, others] : library.region_names)
    region_words_[region] = search_words(fmt::format("{}", fmt::join(others, " ")));
}

void NameList::add(std::span<const std::string> words, const Target& target, double fame, Renown renown) {
  if (words.empty()) return;
  std::vector<KnownName>& list =
      renown == Renown::obscure ? obscure_.at(static_cast<unsigned char>(words[0][0])) : chief_;
  list.push_back({Spelling(words), target, static_cast<float>(fame), renown});
}

/// The Sun, the Moon and the planets come before the towns that share such a name. The rest come after them.
void NameList::add_translations(const assets::Library& library) {
  for (const Translations::Language& language : library.derived<Translations>().languages()) {
    for (const auto& [handle, names] : language.names) {
      const Target target = Target::unpacked(handle);
      const assets::Body* body = target.body() ? &library.bodies[target.index] : nullptr;
      const bool is_household =
          body != nullptr &&
          (body->parent < 0 || body->type == assets::BodyType::planet || body->slug == "moon");
      for (const std::string& name : names) {
        const auto words = search_words(name);
        if (words.empty()) continue;
        obscure_.at(static_cast<unsigned char>(words[0][0]))
            .push_back({.spelling = Spelling(words),
                        .target = target,
                        .fame = is_household    ? 62.0F
                                : target.star() ? 14.0F
                                                : 18.0F,
                        .language = &language.tag});
      }
    }
  }
}

void NameList::add_hint(std::string_view name, const Target& target, double fame) {
  add(name, target, fame);
  chief_.back().is_hint = true;
}

std::span<const std::string> NameList::other_words_for(std::string_view region) const {
  const auto found = region_words_.find(region);
  return found == region_words_.end() ? std::span<const std::string>() : found->second;
}

std::vector<std::shared_ptr<const NameList>> name_lists(const assets::Library& library) {
  // The library owns the first.
  std::vector<std::shared_ptr<const NameList>> lists{{std::shared_ptr<void>(), &library.derived<NameList>()}};
  for (const ObjectKind* kind : all_kinds()) {
    if (kind->changing_names != nullptr) lists.push_back(kind->changing_names(library));
  }
  return lists;
}

std::vector<std::span<const KnownName>> names_like(std::span<const std::shared_ptr<const NameList>> lists,
                                                   const Spelling& typed) {
  std::vector<std::span<const KnownName>> names;
  for (const auto& list : lists) std::ranges::copy(list->lists_for(typed), std::back_inserter(names));
  return names;
}

std::vector<std::string> slugs_in_id(std::string_view id) {
  std::vector<std::string> slugs;
  for (const auto name : protocol::parts_of(id, '/')) slugs.push_back(assets::slug_of(name));
  return slugs;
}

std::optional<Target> target_with_id(const assets::Library& library, std::span<const std::string> slugs) {
  if (slugs.empty()) return std::nullopt;
  for (const ObjectKind* kind : all_kinds()) {
    if (const auto target = kind->with_id(library, slugs)) return target;
  }
  return std::nullopt;
}

}  // namespace orrery::sky
