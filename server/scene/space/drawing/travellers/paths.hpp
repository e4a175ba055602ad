#pragma once

#include "server/assets/small_bodies/small_body.hpp"
#include "server/scene/space/drawing/lines/tracer.hpp"

namespace orrery::scene::space {

/// A small body's orbit, or a spacecraft's path, brightest just behind it. `here_m` is where it is drawn,
/// from the camera and before the lens, and `tdb_days` is when it was there.
void trace_path(const Canvas& canvas, Tracer& tracer, const assets::SmallBody& body, const glm::dvec3& here_m,
                double tdb_days, const glm::vec4& ink);

}  // namespace orrery::scene::space
