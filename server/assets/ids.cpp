#include "server/assets/ids.hpp"

#include <charconv>

#include "server/assets/files.hpp"
#include "server/assets/slug.hpp"

namespace orrery::assets {
namespace {

std::optional<Target> target_of_kind(Target::Kind kind, std::optional<int> index) {
  if (!index) return std::nullopt;
  return Target{kind, *index};
}

std::optional<Target> star_numbered(const Library& library, std::string_view digits) {
  std::uint32_t hip = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), hip);
  if (error != std::errc() || end != digits.end()) return std::nullopt;
  return target_of_kind(Target::Kind::star, library.find_star(hip));
}

}  // namespace

std::vector<std::string> slugs_in_id(std::string_view id) {
  std::vector<std::string> slugs;
  for (const auto name : split(id, '/')) {
    if (!trim(name).empty()) slugs.push_back(slug_of(name));
  }
  return slugs;
}

std::optional<Target> target_with_id(const Library& library, std::span<const std::string> slugs) {
  if (slugs.empty()) return std::nullopt;
  const std::string_view last = slugs.back();
  if (const auto body = library.find_body(last)) return Target{Target::Kind::body, *body};
  if (last.starts_with("hip-")) return star_numbered(library, last.substr(4));
  if (last.starts_with("asterism-"))
    return target_of_kind(Target::Kind::constellation, library.find_constellation(last.substr(9)));
  if (slugs.size() == 1) {
    if (last == "milkyway" || last == "milky-way") return Target{Target::Kind::galaxy};
    return target_of_kind(Target::Kind::constellation, library.find_constellation(last));
  }
  const auto ground = library.find_body(slugs[slugs.size() - 2]);
  const auto place = ground ? library.find_place(*ground, last) : std::nullopt;
  if (!place) return std::nullopt;
  return Target{Target::Kind::place, *ground, *place};
}

}  // namespace orrery::assets
