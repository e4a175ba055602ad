#pragma once

#include <optional>
#include <string>

#include "render/picture/mapped_globe.hpp"
#include "render/picture/marks.hpp"
#include "server/scene/globe/state.hpp"

/// The path of a solar eclipse that is near in time, while its layer is on.
namespace orrery::scene::globe {

picture::Lines eclipse_lines(const State& state, const picture::GlobeShape& shape);
/// The answer to a tap on it.
std::optional<std::string> eclipse_spot_at(const State& state, const picture::GlobeShape& shape,
                                           const glm::dvec2& at);

}  // namespace orrery::scene::globe
