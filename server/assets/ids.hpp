#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/assets/library.hpp"
#include "server/assets/target.hpp"

namespace orrery::assets {

/// The parts between an id's slashes, each as a slug.
std::vector<std::string> slugs_in_id(std::string_view id);

/// By slugs and numbers alone. The last one decides, and a body wins a tie with a place.
std::optional<Target> target_with_id(const Library& library, std::span<const std::string> slugs);

}  // namespace orrery::assets
