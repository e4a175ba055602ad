#pragma once

#include <string_view>

#include "server/assets/deep_sky.hpp"
#include "server/sky/object.hpp"

namespace orrery::sky {

/// "Barred spiral galaxy"
std::string_view deep_type_in_words(assets::DeepType type);

FactSheet deep_sky_facts(const assets::Library& library, const assets::DeepObject& object);

}  // namespace orrery::sky
