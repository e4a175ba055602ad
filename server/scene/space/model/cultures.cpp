#include "server/scene/space/model/cultures.hpp"

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "server/assets/patterns.hpp"
#include "server/assets/slug.hpp"

namespace orrery::scene::space {

std::optional<int> culture_named(const assets::Library& library, std::string_view name, const char* code) {
  const std::string slug = assets::slug_of(name);
  if (slug == "western") return std::nullopt;
  const auto& patterns = library.derived<assets::Patterns>();
  if (const auto culture = patterns.find_culture(slug)) return culture;
  std::vector<std::string_view> slugs{"western"};
  for (const assets::Culture& culture : patterns.cultures) slugs.emplace_back(culture.slug);
  throw protocol::Error(code, fmt::format("culture is {}, but it must be one of {}.",
                                          protocol::in_quotes(name), fmt::join(slugs, ", ")));
}

std::string slug_of_culture(const assets::Library& library, const std::optional<int>& culture) {
  return culture ? library.derived<assets::Patterns>().cultures[*culture].slug : "western";
}

}  // namespace orrery::scene::space
