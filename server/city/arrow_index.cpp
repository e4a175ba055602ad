#include "server/city/arrow_index.hpp"

#include <numeric>

namespace orrery::city {

/// A counting sort.
template <typename Key>
ArrowIndex::Grouping::Grouping(std::span<const Arrow> arrows, std::size_t key_count, Key key_of)
    : starts(key_count + 1), places(arrows.size()) {
  for (const Arrow& arrow : arrows) ++starts[key_of(arrow)];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (auto place = static_cast<std::uint32_t>(arrows.size()); place-- > 0;)
    places[--starts[key_of(arrows[place])]] = place;
}

ArrowIndex::ArrowIndex(std::span<const Arrow> arrows, std::span<const Element> elements)
    : arrows_(arrows),
      by_target_(arrows, elements.size(), [](const Arrow& arrow) { return arrow.to; }),
      by_source_(arrows, elements.size(), [](const Arrow& arrow) { return arrow.from; }),
      by_sort_(arrows, sort_of(true, true) + 1, [&](const Arrow& arrow) {
        return sort_of(arrow.feedback, elements[arrow.from].stub || elements[arrow.to].stub);
      }) {}

std::size_t ArrowIndex::bytes() const {
  return bytes_of(by_target_.starts, by_target_.places, by_source_.starts, by_source_.places,
                  by_sort_.places);
}

}  // namespace orrery::city
