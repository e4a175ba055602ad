#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "server/sky/object.hpp"

namespace orrery::sky {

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

enum class Renown : unsigned char {
  wide,
  local,    ///< A village's: as a short word, it is more often a slip for something else.
  obscure,  ///< The same, and one of so many that only a query with its first letter finds it.
};

struct KnownName {
  Spelling spelling;
  Target target;
  float fame = 0;  ///< 100 for a planet, 63 for a city of two million, about 30 for a small crater.
  Renown renown = Renown::wide;
  bool is_hint = false;  ///< It leads to the target without naming it, as "France" leads to Paris.
  const std::string* language = nullptr;  ///< The tag of a translation.
};

/// Every name in a library. Get it with Library::derived(), which a link with a plain id never needs.
class NameList {
 public:
  NameList() = default;
  explicit NameList(const assets::Library& library);

  void add(std::string_view name, const Target& target, double fame) {
    add(search_words(name), target, fame);
  }
  void add(std::span<const std::string> words, const Target& target, double fame,
           Renown renown = Renown::wide);
  void add_hint(std::string_view name, const Target& target, double fame);

  /// The lists to look in for a name that starts so.
  std::array<std::span<const KnownName>, 2> lists_for(const Spelling& typed) const {
    return {chief_, obscure_.at(static_cast<unsigned char>(typed.letters[0]))};
  }
  /// The words of a region's other names.
  std::span<const std::string> other_words_for(std::string_view region) const;

 private:
  void add_translations(const assets::Library& library);

  std::vector<KnownName> chief_;
  std::array<std::vector<KnownName>, 256> obscure_;  ///< By first byte.
  std::unordered_map<std::string_view, std::vector<std::string>> region_words_;
};

/// The library's list, and those of the names that may change.
std::vector<std::shared_ptr<const NameList>> name_lists(const assets::Library& library);

/// What to look through for a name that starts so. It lasts as long as the lists.
std::vector<std::span<const KnownName>> names_like(std::span<const std::shared_ptr<const NameList>> lists,
                                                   const Spelling& typed);

/// The parts between an id's slashes, each as a slug.
std::vector<std::string> slugs_in_id(std::string_view id);
/// By slugs and numbers alone. The last one decides.
std::optional<Target> target_with_id(const assets::Library& library, std::span<const std::string> slugs);

}  // namespace orrery::sky
