#include "server/scene/space/drawing/solids/true_shapes.hpp"

#include <cmath>
#include <utility>

#include "server/sky/shapes.hpp"

namespace orrery::scene::space {

void give_shape(const Canvas& canvas, Solid& solid) {
  constexpr double least_px = 3;
  solid.shape = solid.radius_px > least_px ? sky::shape_of(canvas.library, solid.target) : nullptr;
  if (solid.shape == nullptr) return;
  solid.enlarged = sky::enlargement(canvas.library, solid.target, solid.seen);
  if (solid.target != canvas.view.anchor || solid.distance_m == 0) return;
  const glm::dvec3 up = solid.on_body(-solid.centre_m) / solid.distance_m;
  const double to_ground = solid.shape->radius_m(up) * solid.enlarged * glm::length(up / solid.seen.radii_m);
  const double resized = std::lerp(1.0, to_ground, fade(solid.distance_m / solid.view.radius_m, 3, 2));
  solid.view =
      picture::SphereView::of(solid.centre_m, solid.seen.icrf_from_body, solid.seen.radii_m * resized,
                              solid.seen.icrf_from_body * solid.view.body_from_axis[0]);
  solid.depth_m = solid.distance_m * solid.view.tangent / solid.view.distance;
}

picture::Drawing in_true_shape(const Solid& solid, picture::Globe globe) {
  if (solid.shape == nullptr) return globe;
  const assets::Shape::Meshes& meshes = solid.shape->meshes();
  const double unit_m = meshes.unit_m * solid.enlarged;
  const auto rescale = static_cast<float>(solid.view.radius_m / unit_m);
  for (picture::Shadow& shadow : globe.shadows) {
    shadow.centre *= rescale;
    shadow.radius *= rescale;
    shadow.sun_radius *= rescale;
  }
  return picture::Rock{.mesh = meshes.fine,
                       .rough_mesh = meshes.rough,
                       .world_from_body = solid.lensing * solid.seen.icrf_from_body * unit_m,
                       .centre = solid.lensing * solid.centre_m,
                       .map = globe.surface.map,
                       .normals = globe.surface.normals,
                       .to_sun = globe.to_sun,
                       .sunlight = globe.sunlight,
                       .to_planet = globe.to_planet,
                       .planetshine = globe.planetshine,
                       .ambient = globe.ambient,
                       .shadows = std::move(globe.shadows)};
}

}  // namespace orrery::scene::space
