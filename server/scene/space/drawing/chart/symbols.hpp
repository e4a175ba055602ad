#pragma once

#include "render/picture/ink.hpp"

/// What stands for each kind of thing on a chart, and in its key. `scale` is Canvas::mark_scale.
namespace orrery::scene::space {

/// `excess_mag` is how much brighter it is than the faintest on the chart.
picture::Dot star_symbol(const glm::vec2& at, double excess_mag, float scale);
picture::Dot planet_symbol(const glm::vec2& at, float scale);
picture::Dot deep_sky_symbol(const glm::vec2& at, float radius, float scale);

}  // namespace orrery::scene::space
