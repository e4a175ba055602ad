#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "server/sky/object.hpp"

namespace orrery::sky {

/// The sky's names in other languages. Get it with Library::derived().
class Translations {
 public:
  struct Language {
    std::string tag;
    std::string own_name;
    /// By Target::packed(). The first is shown, and search knows them all.
    std::unordered_map<std::uint64_t, std::vector<std::string>> names;
  };

  explicit Translations(const assets::Library& library);
  ~Translations();

  std::span<const Language> languages() const { return languages_; }
  /// The tag of the one that a reader of `tag` is best served by; empty for English.
  std::string_view nearest(std::string_view tag) const;

 private:
  struct Matcher;
  std::vector<Language> languages_;
  std::unique_ptr<const Matcher> matcher_;
};

/// Translations::nearest(). A `language` anywhere else is what this gave, and lives as long as the library.
std::string_view language_for(const assets::Library& library, std::string_view tag);

/// Null where the name is the English one.
const std::string* translated_name(const assets::Library& library, const Target& target,
                                   std::string_view language);

bool is_ever_translated(const assets::Library& library, const Target& target);

inline std::string name_of(const assets::Library& library, const Target& target, std::string_view language) {
  const std::string* name = translated_name(library, target, language);
  return name != nullptr ? *name : name_of(library, target);
}

inline std::string full_name_of(const assets::Library& library, const Target& target,
                                std::string_view language) {
  const std::string* name = translated_name(library, target, language);
  return name != nullptr ? *name : object_of(library, target)->full_name();
}

}  // namespace orrery::sky
