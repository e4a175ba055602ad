#pragma once

#include "server/scene/space/drawing/air/lit_air.hpp"

/// Bodies that are near enough to be drawn with their terrain.
namespace orrery::scene::space {

/// Sets the solid's `land` if its maps from afar would be blurred, and then lowers its `view`. With the
/// terrain switched off, the view is level with the ground below the camera.
void give_relief(const Canvas& canvas, const glm::dvec3& to_sun_m, Solid& solid);

/// The camera from the centre of a solid with land, on its axes and at true scale.
glm::dvec3 eye_on_land_m(const Solid& solid);

/// Whether the solid's land hides a point of its own ground, which is given from the camera.
bool land_hides(const Solid& solid, const glm::dvec3& point_m);

/// Says in a corner whose the administrator's tiles are.
void credit_tiles(Canvas& canvas, const Solid& solid);

/// In place of `globe`, and lit as that is. `air` may be null.
picture::Terrain terrain_of(const Canvas& canvas, const Solid& solid, picture::Globe globe, const LitAir* air,
                            float sunlight);

}  // namespace orrery::scene::space
