#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/assets/library.hpp"

/// Sky cultures as links and commands name them.
namespace orrery::scene::space {

/// For ViewState::culture. Throws protocol::Error with that code, listing those that there are.
std::optional<int> culture_named(const assets::Library& library, std::string_view name, const char* code);

std::string slug_of_culture(const assets::Library& library, const std::optional<int>& culture);

}  // namespace orrery::scene::space
