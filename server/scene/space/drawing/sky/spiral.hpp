#pragma once

#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "render/picture/image.hpp"

/// The Milky Way as it might look from outside. The arms and the bar are where surveys put them; the clumps
/// and the dust are made up. Lengths are disc radii from the centre, on galactic axes.
namespace orrery::scene::space::spiral {

/// For picture::GalaxyGlow.
picture::Image face();

struct Particle {
  float radius = 0;
  float angle_rad = 0;  ///< At J2000.
  float height = 0;
  float light = 0;
  float arm_phase_rad = 0;  ///< The angle at which a major arm crosses its radius.
};
std::vector<Particle> particles();

/// From 0 between the arms to 1 in a major one, by the angle from such an arm.
float arm_strength(float from_arm_rad);

}  // namespace orrery::scene::space::spiral
