#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/assets/deep_sky.hpp"
#include "server/sky/object.hpp"

namespace orrery::sky {

extern const ObjectKind deep_sky_kind;

/// Indexes assets::DeepSky::objects.
constexpr Target deep_sky_target(int object) { return {&deep_sky_kind, object}; }

/// A designation as the catalogue spells it, from any usual spelling's slug: "M 31" from "messier-031".
/// Nothing if it is no catalogue's name and a number.
std::optional<std::string> designation_in(std::string_view slug);

/// "M31", "NGC 224", "Sh2-276"
std::string designation_in_words(std::string_view designation);

}  // namespace orrery::sky
