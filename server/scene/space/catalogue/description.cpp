#include "server/scene/space/catalogue/description.hpp"

#include <algorithm>
#include <array>

#include "server/assets/names.hpp"
#include "server/scene/space/catalogue/targets.hpp"

namespace orrery::scene::space {

Description::Description(const assets::Library& library, std::span<const std::string> words)
    : library_(library), words_(words.first(std::min(words.size(), most_words))) {
  Fit fillers;
  add_words(std::to_array<std::string>({"in", "on", "of", "the", "and", "county", "state", "province"}),
            fillers);
  fillers_ = fillers.started;
}

void Description::add_words(std::span<const std::string> about, Fit& fit) const {
  for (std::size_t i = 0; i < words_.size(); ++i) {
    for (const std::string& word : about) {
      if (word.starts_with(words_[i])) fit.started |= 1U << i;
      if (word == words_[i]) fit.whole |= 1U << i;
    }
  }
}

void Description::add_text(std::string_view text, Fit& fit) {
  const auto [entry, is_new] = known_.try_emplace(std::string(text));
  if (is_new) {
    add_words(assets::search_words(text), entry->second);
    const auto& others = assets::names_in(library_).region_words;
    if (const auto found = others.find(text); found != others.end()) add_words(found->second, entry->second);
  }
  fit.started |= entry->second.started;
  fit.whole |= entry->second.whole;
}

Description::Fit Description::of_regions(const Target& target) {
  Fit fit;
  if (target.kind != Target::Kind::place) return fit;
  for (const auto region : assets::regions_of(library_.bodies[target.index].places[target.place]))
    add_text(region, fit);
  return fit;
}

Description::Fit Description::of(const Target& target) {
  Fit fit = of_regions(target);
  if (target.kind == Target::Kind::place) {
    const assets::Place& place = library_.bodies[target.index].places[target.place];
    add_text(place.population > 0 ? "city town" : place.kind, fit);
    add_text(library_.bodies[target.index].name, fit);
  } else {
    add_text(detail_of(library_, target), fit);
  }
  fit.started |= fillers_;
  return fit;
}

}  // namespace orrery::scene::space
