#pragma once

#include <span>
#include <vector>

#include "render/gl/program.hpp"
#include "render/picture/globe.hpp"

namespace orrery::gl {

/// Sets the uniforms of shaders/eclipse.glsl.
inline void set_shadows(const Program& program, std::span<const picture::Shadow> shadows) {
  std::vector<glm::vec4> rows;
  for (const picture::Shadow& shadow : shadows) {
    rows.emplace_back(shadow.centre, shadow.radius);
    rows.emplace_back(shadow.sun_radius, shadow.sun_radius_slope, shadow.refracted, 0);
  }
  program.set("shadows", rows);
}

}  // namespace orrery::gl
