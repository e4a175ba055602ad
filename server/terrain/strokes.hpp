#pragma once

#include <vector>

#include "server/terrain/cube.hpp"
#include "server/terrain/lines.hpp"

namespace orrery::terrain {

/// How much of each of a patch's texels the lines cover; empty if they miss it. Lines with a width are
/// rivers: they are rounded, and fade as they get thinner than a texel. The others are always about a texel
/// wide.
std::vector<float> strokes_on(const PatchId& id, double texel_m, double radius_m, const MapLines& lines);

}  // namespace orrery::terrain
