#include "server/scene/space/model/landscapes.hpp"

#include <vector>

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "server/assets/slug.hpp"

namespace orrery::scene::space {

std::optional<int> landscape_named(const assets::Library& library, std::string_view name, const char* code) {
  const std::string slug = assets::slug_of(name);
  if (slug == "none") return std::nullopt;
  const auto& landscapes = library.derived<assets::Landscapes>();
  if (const auto found = landscapes.with_slug(slug)) return found;
  std::vector<std::string_view> slugs{"none"};
  for (const assets::Landscape& landscape : landscapes.all()) slugs.emplace_back(landscape.slug);
  throw protocol::Error(code, fmt::format("landscape is {}, but it must be one of {}.",
                                          protocol::in_quotes(name), fmt::join(slugs, ", ")));
}

const assets::Landscape* landscape_of(const assets::Library& library, const ViewState& view) {
  return view.landscape ? &library.derived<assets::Landscapes>().all()[*view.landscape] : nullptr;
}

}  // namespace orrery::scene::space
