#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/scene/space/model/sight.hpp"

namespace orrery::scene::space {

/// A name or a query as search compares them: run together, since spaces are typed or not at whim.
struct Spelling {
  std::string letters;
  std::uint64_t word_edges = 0;  ///< Bit n is set where a word starts or ends before letter n.
  std::uint64_t letter_set = 0;  ///< Rules most names out before any slips are counted.

  explicit Spelling(std::span<const std::string> words);
  bool has_edge_at(std::size_t at) const { return at < 64 && ((word_edges >> at) & 1U) != 0; }
};

/// Plain words, with one spelling for what has several: "α" is "alpha" and "Saint" is "st".
std::vector<std::string> search_words(std::string_view text);

struct KnownName {
  Spelling spelling;
  Target target;
  float fame = 0;  ///< 100 for a planet, 63 for a city of two million, about 30 for a small crater.
};

std::vector<KnownName> known_names(const assets::Library& library);

}  // namespace orrery::scene::space
