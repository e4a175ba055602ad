#pragma once

#include <vector>

#include "server/assets/shapes/shapes.hpp"
#include "server/sky/object.hpp"

namespace orrery::sky {

/// Null for anything that is drawn as an ellipsoid, or has no surface.
const assets::Shape* shape_of(const assets::Library& library, const Target& target);

/// The same for how much of it has been photographed.
const assets::Survey* survey_of(const assets::Library& library, const Target& target);

/// How many times its true size a body or a small body is seen.
double enlargement(const assets::Library& library, const Target& target, const ApparentState& seen);

/// Adds which parts of a body's or a small body's picture are not real, if any are.
void add_picture_fact(const assets::Library& library, const Target& target, std::vector<Fact>& facts);

}  // namespace orrery::sky
