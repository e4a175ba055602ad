#include "server/scene/space/drawing/canvas.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace orrery::scene::space {
namespace {

Solid solid_of(const Target& target, const Canvas& canvas) {
  const Seen seen = canvas.system.seen(target);
  const glm::dvec3 centre_m = seen.position_m - canvas.sight.offset_m;
  const glm::dvec3 to_sun_m = canvas.system.body(0).position_m - seen.position_m;
  const auto view = picture::SphereView::of(centre_m, seen.icrf_from_body, seen.radii_m, to_sun_m);
  const double distance_m = glm::length(centre_m);
  // Near a pole the camera can be inside the equatorial radius.
  const double radii = distance_m / view.radius_m;
  const double tangent = std::sqrt(std::max(radii * radii - 1, view.tangent * view.tangent / 2));
  return {target, seen, centre_m, distance_m, canvas.camera().focal / tangent, view};
}

float clear_of_rings(const assets::Library& library, const Solid& solid, const glm::dvec3& direction) {
  if (solid.target.kind != Target::Kind::body || solid.radius_px < 1) return 1;
  const assets::Body& body = library.bodies[solid.target.index];
  const glm::dvec3 camera = solid.on_body(-solid.centre_m) / solid.view.radius_m;
  const glm::dvec3 ray = solid.on_body(direction);
  if (!body.rings || camera.z * ray.z >= 0) return 1;
  return fade(glm::length(camera - ray * (camera.z / ray.z)) * body.radii_m.x / body.rings->outer_m, 1, 1.1);
}

}  // namespace

Canvas::Canvas(const assets::Library& library, const Sight& sight, const picture::Viewport& viewport,
               picture::Detail detail)
    : library(library),
      sight(sight),
      system(library, sight),
      picture{.viewport = viewport,
              .detail = detail,
              .camera = picture::Camera::with_field(sight.icrf_from_eye, sight.fov_rad, viewport)},
      half_diagonal_rad(std::atan(glm::length(camera().centre) / camera().focal)) {
  solids.reserve(library.bodies.size() + 1);
  for (int index = 0; index < std::ssize(library.bodies); ++index) {
    solids.push_back(solid_of({Target::Kind::body, index}, *this));
  }
  if (sight.anchor.kind == Target::Kind::star) solids.push_back(solid_of(sight.anchor, *this));
  for (const Solid& solid : solids) {
    if (solid.radius_px > 1 && may_show(solid.centre_m, solid.view.radius_m)) occluders.push_back(&solid);
  }
}

const Solid& Canvas::anchor() const {
  return sight.anchor.kind == Target::Kind::star ? solids.back() : solids[sight.anchor.index];
}

std::optional<glm::dvec2> Canvas::on_screen(const glm::dvec3& point_m, double margin) const {
  const auto at = camera().project(point_m);
  return at && camera().sees(*at, margin) ? at : std::nullopt;
}

bool Canvas::may_show(const glm::dvec3& centre_m, double radius_m) const {
  const glm::dvec3 eye = centre_m * camera().world_from_eye;
  const auto inside = [&](double aside, double half_side) {
    const double focal = camera().focal;
    return std::abs(aside) * focal + eye.z * half_side <=
           radius_m * std::sqrt(focal * focal + half_side * half_side);
  };
  return inside(eye.x, camera().centre.x + 4) && inside(eye.y, camera().centre.y + 4);
}

float Canvas::in_the_clear(const glm::dvec3& point_m, const Solid* own) const {
  constexpr double fade_px = 6;
  double clear = 1;
  for (const Solid* solid : occluders) {
    // An eclipsed Sun keeps its name.
    if (own != nullptr && solid->radius_px < 1.2 * own->radius_px) continue;
    if (solid->view.hides(point_m)) return 0;
    if (glm::length(point_m) < solid->view.tangent * solid->view.radius_m) continue;
    const double clearance_px = solid->view.clearance_rad(point_m) * camera().focal;
    if (clearance_px > 0) clear = std::min(clear, clearance_px / fade_px);
  }
  return static_cast<float>(clear);
}

float Canvas::clear_for_caption(const glm::dvec3& point_m, double left, double right) const {
  const glm::dvec3 pixel_m = camera().right() * (glm::dot(point_m, camera().forward()) / camera().focal *
                                                 picture.viewport.text_scale);
  float clear = 1;
  for (const glm::dvec3& end_m : {point_m, point_m - left * pixel_m, point_m + right * pixel_m}) {
    clear = std::min(clear, in_the_clear(end_m));
    for (const Solid& solid : solids) clear = std::min(clear, clear_of_rings(library, solid, end_m));
  }
  return clear;
}

void Canvas::add_object(const Target& target, const glm::dvec3& point_m, double radius_px, double importance,
                        bool hidden) {
  const auto at = target == sight.target ? camera().project(point_m) : on_screen(point_m);
  if (!at) return;
  picture.objects.push_back(
      {id_of(library, target), *at, radius_px, glm::length(point_m), importance, hidden});
}

float fade(double value, double from, double to) {
  const double share = std::log(std::max(value, 1e-300) / from) / std::log(to / from);
  return static_cast<float>(glm::smoothstep(0.0, 1.0, share));
}

}  // namespace orrery::scene::space
