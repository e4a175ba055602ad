#pragma once

#include "render/picture/picture.hpp"
#include "server/scene/code_city/appearance.hpp"

namespace orrery::scene::code_city {

/// Names the largest districts and buildings in sight, above `bottom`, and lists them as a still's
/// objects.
void add_names(const city::Model& model, const Choice& choice, const Appearance& appearance,
               const glm::dvec3& eye, float bottom, picture::Picture& picture);

}  // namespace orrery::scene::code_city
