#include "server/scene/space/drawing/canvas.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "server/assets/shapes/shapes.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/solids/relief.hpp"
#include "server/scene/space/drawing/solids/true_shapes.hpp"
#include "server/scene/space/model/projection.hpp"
#include "server/terrain/sight.hpp"

namespace orrery::scene::space {
namespace {

constexpr double limb_fade_px = 6;

Solid solid_on(const Target& target, const Canvas& canvas) {
  ApparentState seen = canvas.system.apparent(target);
  if (target.body()) {
    const double drift_rad = canvas.library.bodies[target.index].drift.east_rad(seen.time.tdb_days);
    if (drift_rad != 0) seen.icrf_from_body *= turn_about({0, 0, 1}, drift_rad);
  }
  const glm::dvec3 centre_m = seen.position_m - canvas.view.offset_m;
  const glm::dvec3 to_sun_m = canvas.system.body(0).position_m - seen.position_m;
  const auto view = picture::SphereView::of(centre_m, seen.icrf_from_body, seen.radii_m, to_sun_m);
  const double distance_m = glm::length(centre_m);
  // Near a pole the camera can be inside the equatorial radius.
  const double radii = distance_m / view.radius_m;
  const double tangent = std::sqrt(std::max(radii * radii - 1, view.tangent * view.tangent / 2));
  Solid solid{.target = target,
              .seen = seen,
              .centre_m = centre_m,
              .sightline_m = centre_m,
              .distance_m = distance_m,
              .depth_m = distance_m * view.tangent / view.distance,
              .radius_px = canvas.camera().focal / tangent,
              .view = view};
  give_relief(canvas, to_sun_m, solid);
  if (canvas.lens.bends() && target != canvas.view.anchor) {
    solid.sightline_m = canvas.lens.seen(centre_m);
    solid.lensing =
        canvas.lens.seen_from_actual(centre_m, std::atan2(1, tangent), canvas.ahead, canvas.reach_rad);
    solid.view.cone_from_world *= glm::inverse(solid.lensing);
  }
  give_shape(canvas, solid);
  return solid;
}

/// From where a body is now, which costs a fraction of working out how it is seen.
bool may_matter(const Canvas& canvas, int index) {
  /// The most that light time and aberration shift a body: a comet at the Sun's surface.
  constexpr double lag_rad = 2.5e-3;
  constexpr double point_reach_px = 40;
  if (canvas.is_chosen(index) || index == 0 || !canvas.system.scale().is_true()) return true;
  const assets::Body& body = canvas.library.bodies[index];
  const glm::dvec3 centre_m = canvas.system.geometric_m(sky::body_target(index)) - canvas.view.offset_m;
  const double distance_m = glm::length(centre_m);
  const double radius_m = extent_m(body) + distance_m * (lag_rad + canvas.lens.most_rad());
  if (canvas.may_show(centre_m, radius_m + distance_m * point_reach_px / canvas.camera().focal)) return true;
  // From outside the picture it may still cover the Sun, whose glare reaches in.
  const Solid& sun = canvas.body(0);
  return glm::length(glm::cross(centre_m, sun.centre_m / sun.distance_m)) <
         radius_m + distance_m * sun.view.radius_m / sun.distance_m;
}

float mark_scale_for(const ViewState& view, const picture::Viewport& viewport) {
  if (!view.chart && row_of(view.projection).widening == 1) return 1;
  const double usual_px = view.chart ? 760 : 1400;
  return static_cast<float>(std::max(std::min(viewport.width, viewport.height) / usual_px, 1.0));
}

float clear_of_limb(const Canvas& canvas, const Solid& cover, const glm::dvec3& direction) {
  return static_cast<float>(
      std::clamp(canvas.clearance_rad(cover, direction) * canvas.camera().focal / limb_fade_px, 0.0, 1.0));
}

/// For a cover with a true shape, which may leave any side of the other in sight.
bool hides_whole(const Solid& cover, const Solid& other) {
  constexpr int sides = 16;
  const glm::dvec3 away = across(other.centre_m, -cover.centre_m);
  const glm::dvec3 aside = glm::cross(other.centre_m / other.distance_m, away);
  for (int side = 0; side < sides; ++side) {
    const double angle = 2 * astro::pi * side / sides;
    if (!cover.hides(other.limb_m(away * std::cos(angle) + aside * std::sin(angle)))) return false;
  }
  return true;
}

float clear_of_rings(const assets::Body& body, const Solid& solid, const glm::dvec3& direction) {
  const glm::dvec3 camera = solid.on_body(-solid.sightline_m) / solid.view.radius_m;
  const glm::dvec3 ray = solid.on_body(direction);
  if (camera.z * ray.z >= 0) return 1;
  return fade(glm::length(camera - ray * (camera.z / ray.z)) * body.radii_m.x / body.rings->outer_m, 1, 1.1);
}

}  // namespace

bool Solid::hides(const glm::dvec3& point_m) const {
  if (shape == nullptr) return view.hides(point_m);
  const glm::dvec3 actual_m = glm::inverse(lensing) * point_m;
  return shape->steps_to(on_body(-centre_m) / enlarged, on_body(actual_m) / enlarged).value_or(1) < 1 - 1e-6;
}

glm::dvec3 Solid::limb_m(const glm::dvec3& towards) const {
  const glm::dvec3 outwards = across(centre_m, towards);
  if (shape != nullptr) {
    const glm::vec3 side(on_body(outwards));
    const glm::dvec3 farthest = std::ranges::max(
        shape->meshes().rough->points, {}, [&](const glm::vec3& point) { return glm::dot(point, side); });
    return lensing * (centre_m + seen.icrf_from_body * farthest * (shape->meshes().unit_m * enlarged));
  }
  return lensing * (centre_m + outwards * (glm::length(seen.radii_m * on_body(outwards)) * view.distance /
                                           view.tangent));
}

Canvas::Canvas(const assets::Library& library, const MajorBodies& majors, const ViewState& view,
               const picture::Viewport& viewport, picture::Detail detail)
    : library(library),
      majors(majors),
      view(view),
      system(library, view),
      lens(system.lens()),
      stars(system.stars()),
      picture{.viewport = viewport, .detail = detail, .camera = camera_of(library, view, viewport)},
      mark_scale(mark_scale_for(view, viewport)),
      half_diagonal_rad(camera().reach_rad()),
      ahead(lens.actual(camera().forward())),
      reach_rad(half_diagonal_rad + std::min(half_diagonal_rad / 4, lens.most_rad())),
      target_body_(object_of(library, view.target)->anchor().value_or(view.target).body()) {
  for (int index = 0; index < std::ssize(library.bodies); ++index) {
    if (may_matter(*this, index)) solids.push_back(&body(index));
  }
  if (!view.anchor.body()) ridden_ = solid_of(view.anchor);
  if (view.anchor.star()) solids.push_back(&*ridden_);
  if (view.anchor.kind == &sky::small_body_kind && ridden_->radius_px > 1 &&
      sky::framed_as<sky::framing::Globe>(library, view.anchor))
    occluders.push_back(&*ridden_);
  if (const Solid& ground = anchor(); ground.land != nullptr && ground.view.distance < 1.2) {
    constexpr double bearing_px = 24;
    skyline_ =
        std::make_shared<terrain::Skyline>(*ground.land, eye_on_land_m(ground), bearing_px / camera().focal);
  }
  std::ranges::sort(solids, std::greater{}, &Solid::depth_m);
  for (const Solid* solid : solids) {
    if (solid->radius_px <= 1) continue;
    if (may_show(solid->sightline_m, solid->view.radius_m)) occluders.push_back(solid);
    if (solid->target.body() && library.bodies[solid->target.index].rings) ringed_.push_back(solid);
  }
}

const Solid& Canvas::body(int index) const {
  const auto known = bodies_.find(index);
  if (known != bodies_.end()) return known->second;
  return bodies_.emplace(index, solid_of(sky::body_target(index))).first->second;
}

Solid Canvas::solid_of(const Target& target) const { return solid_on(target, *this); }

bool Canvas::is_chosen(int body) const { return body == target_body_ || body == view.anchor.body(); }

std::optional<glm::dvec2> Canvas::on_screen(const glm::dvec3& point_m, double margin) const {
  const auto at = camera().project(point_m);
  return at && camera().sees(*at, margin) ? at : std::nullopt;
}

glm::dvec2 Canvas::screen_direction(const glm::dvec3& point_m, const glm::dvec3& towards) const {
  if (camera().curved()) {
    const auto from = camera().project(point_m);
    const auto to = camera().project(glm::normalize(point_m) + 1e-7 * across(point_m, towards));
    return from && to && *from != *to ? glm::normalize(*to - *from) : glm::dvec2(1, 0);
  }
  const glm::dvec3 point = point_m * camera().world_from_eye;
  const glm::dvec3 step = across(point_m, towards) * camera().world_from_eye;
  return glm::normalize((glm::dvec2(step) - glm::dvec2(point) * (step.z / point.z)) * glm::dvec2(1, -1));
}

bool Canvas::may_show(const glm::dvec3& centre_m, double radius_m) const {
  if (camera().curved()) {
    const double distance_m = glm::length(centre_m);
    if (radius_m >= distance_m) return true;
    const double within_rad = half_diagonal_rad + 4 / camera().focal + std::asin(radius_m / distance_m);
    return within_rad >= astro::pi ||
           glm::dot(centre_m, camera().forward()) >= distance_m * std::cos(within_rad);
  }
  const glm::dvec3 eye = centre_m * camera().world_from_eye;
  const auto inside = [&](double aside, double half_side) {
    const double focal = camera().focal;
    return std::abs(aside) * focal + eye.z * half_side <=
           radius_m * std::sqrt(focal * focal + half_side * half_side);
  };
  return inside(eye.x, camera().centre.x + 4) && inside(eye.y, camera().centre.y + 4);
}

bool Canvas::hides(const glm::dvec3& point_m) const {
  return std::ranges::any_of(occluders, [&](const Solid* solid) {
    return solid->hides(point_m) ||
           (skyline_ && solid == &anchor() && glm::length(point_m) > solid->depth_m &&
            clearance_rad(*solid, point_m) < 0);
  });
}

double Canvas::clearance_rad(const Solid& cover, const glm::dvec3& direction) const {
  const double smooth_rad = cover.view.clearance_rad(direction);
  if (!skyline_ || &cover != &anchor() || smooth_rad < 0) return smooth_rad;
  return std::min(smooth_rad, skyline_->clearance_rad(cover.on_body(direction)));
}

float Canvas::in_the_clear(const glm::dvec3& point_m, const Solid* ground) const {
  if (std::ranges::any_of(occluders,
                          [&](const Solid* solid) { return solid != ground && solid->hides(point_m); }))
    return 0;
  float clear = 1;
  for (const Solid* solid : occluders) {
    if (solid == ground || glm::length(point_m) < solid->depth_m || solid->shape != nullptr) continue;
    const float share = clear_of_limb(*this, *solid, point_m);
    if (share > 0 || (skyline_ && solid == &anchor())) clear = std::min(clear, share);
  }
  return clear;
}

float Canvas::in_the_clear(const Solid& solid) const {
  // An eclipsed Sun still shows its corona.
  const double least_px = solid.radius_px * (solid.is_sun() ? 1.2 : 1);
  float clear = 1;
  for (const Solid* cover : occluders) {
    if (cover->depth_m >= solid.depth_m || cover->radius_px < least_px) continue;
    if (cover->shape == nullptr) {
      clear = std::min(clear, clear_of_limb(*this, *cover, solid.limb_m(-cover->centre_m)));
    } else if (hides_whole(*cover, solid)) {
      return 0;
    }
  }
  return clear;
}

float Canvas::clear_for_caption(const glm::dvec3& point_m, double left, double right) const {
  const auto at = camera().curved() ? camera().project(point_m) : std::nullopt;
  const glm::dvec3 pixel_m =
      (at ? (camera().ray(*at + glm::dvec2(1, 0)) - camera().ray(*at)) * glm::length(point_m)
          : camera().right() * (glm::dot(point_m, camera().forward()) / camera().focal)) *
      picture.viewport.text_scale;
  float clear = 1;
  for (const glm::dvec3& end_m : {point_m, point_m - left * pixel_m, point_m + right * pixel_m}) {
    clear = std::min(clear, in_the_clear(end_m));
    for (const Solid* solid : ringed_)
      clear = std::min(clear, clear_of_rings(library.bodies[solid->target.index], *solid, end_m));
  }
  return clear;
}

void Canvas::add(const picture::Sprite& sprite) {
  if (picture.drawings.empty() || !std::holds_alternative<picture::Sprites>(picture.drawings.back()))
    add(picture::Sprites{});
  std::get<picture::Sprites>(picture.drawings.back()).sprites.push_back(sprite);
}

void Canvas::add_object(const Target& target, const glm::dvec3& point_m, double radius_px, double importance,
                        bool hidden) {
  const auto at = target == view.target ? camera().project(point_m) : on_screen(point_m);
  if (!at) return;
  constexpr double largest_marked_px = 24;
  if (target == view.target && target != view.anchor && !hidden && radius_px < largest_marked_px)
    picture.marker = {*at, static_cast<float>(radius_px)};
  picture.objects.push_back(
      {id_of(library, target), *at, radius_px, glm::length(point_m), importance, hidden, target.packed()});
}

double extent_m(const assets::Body& body) {
  const double radius_m = std::max({body.radii_m.x, body.radii_m.y, body.radii_m.z});
  return std::max(body.rings ? body.rings->outer_m : 0,
                  radius_m + (body.atmosphere ? body.atmosphere->height_m : 0));
}

bool crosses_sun(const Canvas& canvas, const Solid& solid) {
  const Solid& sun = canvas.body(0);
  return sun_filter(sun) > 0 && solid.distance_m < sun.distance_m &&
         glm::dot(solid.centre_m, sun.centre_m) > 0 &&
         glm::length(glm::cross(solid.centre_m, sun.centre_m)) < sun.view.radius_m * solid.distance_m;
}

float fade(double value, double from, double to) {
  // Most values lie beyond an end, and need no logarithm.
  if (value <= std::min(from, to)) return from < to ? 0 : 1;
  if (value >= std::max(from, to)) return from < to ? 1 : 0;
  return static_cast<float>(glm::smoothstep(0.0, 1.0, std::log(value / from) / std::log(to / from)));
}

}  // namespace orrery::scene::space
