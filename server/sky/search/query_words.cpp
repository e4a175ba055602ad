#include "server/sky/search/query_words.hpp"

#include <algorithm>
#include <array>

#include "server/sky/search/names.hpp"

namespace orrery::sky {

QueryWords::QueryWords(const assets::Library& library, std::span<const std::string> words)
    : library_(library), words_(words.first(std::min(words.size(), most_words))) {
  Fit fillers;
  add_words(std::to_array<std::string>({"in", "on", "of", "the", "and", "county", "state", "province"}),
            fillers);
  fillers_ = fillers.started;
}

void QueryWords::add_words(std::span<const std::string> about, Fit& fit) const {
  for (std::size_t i = 0; i < words_.size(); ++i) {
    for (const std::string& word : about) {
      if (word.starts_with(words_[i])) fit.started |= 1U << i;
      if (word == words_[i]) fit.whole |= 1U << i;
    }
  }
}

void QueryWords::add_text(std::string_view text, Fit& fit) {
  const auto [entry, is_new] = known_.try_emplace(std::string(text));
  if (is_new) {
    add_words(search_words(text), entry->second);
    add_words(library_.derived<NameList>().other_words_for(text), entry->second);
  }
  fit.started |= entry->second.started;
  fit.whole |= entry->second.whole;
}

QueryWords::Fit QueryWords::of_regions(const Target& target) {
  Fit fit;
  for (const auto region : object_of(library_, target)->regions()) add_text(region, fit);
  return fit;
}

QueryWords::Fit QueryWords::of(const Target& target) {
  Fit fit = of_regions(target);
  for (const std::string& keyword : object_of(library_, target)->keywords()) add_text(keyword, fit);
  fit.started |= fillers_;
  return fit;
}

}  // namespace orrery::sky
