#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "server/sky/object.hpp"

namespace orrery::sky {

/// Tells which of a query's words describe a target: its kind, its body, or a place's regions by any of their
/// names. It remembers the regions that it has met, so make one for a query.
class QueryWords {
 public:
  static constexpr std::size_t most_words = 8;

  /// A bit for each word.
  struct Fit {
    unsigned started = 0;  ///< It is a word about the target, the start of one, or a filler such as "in".
    unsigned whole = 0;
  };

  QueryWords(const assets::Library& library, std::span<const std::string> words);

  Fit of(const Target& target);
  /// Nothing fits what is not a place.
  Fit of_regions(const Target& target);

 private:
  void add_words(std::span<const std::string> about, Fit& fit) const;
  void add_text(std::string_view text, Fit& fit);

  const assets::Library& library_;
  std::span<const std::string> words_;
  unsigned fillers_ = 0;
  std::unordered_map<std::string, Fit> known_;
};

}  // namespace orrery::sky
