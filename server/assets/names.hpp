#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "server/assets/library.hpp"
#include "server/assets/target.hpp"

namespace orrery::assets {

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
  float fame = 0;        ///< 100 for a planet, 63 for a city of two million, about 30 for a small crater.
  bool is_hint = false;  ///< It leads to the target without naming it, as "France" leads to Paris.
};

struct Names {
  std::vector<KnownName> chief;
  /// The small towns, by first byte. They are too many to be compared with every query.
  std::array<std::vector<KnownName>, 256> towns;
  /// The words of Library::region_names.
  std::unordered_map<std::string_view, std::vector<std::string>> region_words;

  /// The lists to look in for a name that starts so.
  std::array<std::span<const KnownName>, 2> lists_for(const Spelling& typed) const {
    return {chief, towns.at(static_cast<unsigned char>(typed.letters[0]))};
  }
};

/// Every name in the library. They are listed at the first call, which a link with a plain id never makes.
/// Safe on any thread.
const Names& names_in(const Library& library);

/// The library's place for those names.
class NameIndex {
  friend const Names& names_in(const Library& library);

  mutable std::once_flag listed_;
  mutable Names names_;
};

/// The regions and the country that hold a place.
std::vector<std::string_view> regions_of(const Place& place);

}  // namespace orrery::assets
