#pragma once

#include <span>
#include <vector>

#include "server/city/city.hpp"

namespace orrery::city {

/// Finds some of a list of arrows without a pass over the rest. It gives their places in that list, in order,
/// and so the heaviest first.
class ArrowIndex {
 public:
  using Places = std::span<const std::uint32_t>;

  /// The arrows must outlast it. `elements` holds all their ends.
  ArrowIndex(std::span<const Arrow> arrows, std::span<const Element> elements);

  std::span<const Arrow> all() const { return arrows_; }
  Places into(std::uint32_t element) const { return by_target_.of(element); }
  Places out_of(std::uint32_t element) const { return by_source_.of(element); }
  /// Those that are proposed cuts or are not, and that have an external end or have none.
  Places of_sort(bool feedback, bool external) const { return by_sort_.of(sort_of(feedback, external)); }
  std::size_t bytes() const;

 private:
  struct Grouping {
    template <typename Key>
    Grouping(std::span<const Arrow> arrows, std::size_t key_count, Key key_of);
    Places of(std::size_t key) const {
      return Places(places).subspan(starts[key], starts[key + 1] - starts[key]);
    }

    std::vector<std::uint32_t> starts;
    std::vector<std::uint32_t> places;
  };
  static std::size_t sort_of(bool feedback, bool external) { return (feedback ? 1 : 0) + (external ? 2 : 0); }

  std::span<const Arrow> arrows_;
  Grouping by_target_;
  Grouping by_source_;
  Grouping by_sort_;
};

}  // namespace orrery::city
