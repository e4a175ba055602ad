#pragma once

#include <glm/vec3.hpp>

#include "server/assets/library.hpp"

namespace orrery::sky {

/// The constellation whose IAU boundaries hold a direction (ICRF, of any length but zero), as an index of
/// Library::constellations. It takes a microsecond, and is safe on any thread.
int constellation_at(const assets::Library& library, const glm::dvec3& direction);

/// The mean equator and equinox of B1875.0, along whose hour circles and parallels the boundaries run.
const glm::dmat3& icrf_from_b1875();

}  // namespace orrery::sky
