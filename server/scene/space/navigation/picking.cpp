#include "server/scene/space/navigation/picking.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "server/scene/common/turning.hpp"
#include "server/scene/space/catalogue/targets.hpp"
#include "server/scene/space/navigation/anchors.hpp"
#include "server/scene/space/navigation/ground.hpp"

namespace orrery::scene::space {
namespace {

constexpr double finger_reach_px = 16;
/// Things this close together cannot be told apart by aim, so the more important one wins.
constexpr double finger_tremor_px = 5;

std::optional<Target> pick_label(const assets::Library& library, const picture::Picture& picture,
                                 const glm::dvec2& at) {
  const auto label = std::ranges::find_if(picture.labels, [&](const picture::Label& one) {
    return at.x >= one.box.x && at.x <= one.box.x + one.box.z && at.y >= one.box.y &&
           at.y <= one.box.y + one.box.w;
  });
  if (label == picture.labels.end()) return std::nullopt;
  std::optional<Target> owner;
  double nearest_px = label->box.z + 2 * finger_reach_px;
  for (const picture::Object& object : picture.objects) {
    const double gap_px = glm::distance(object.at, at) - object.radius;
    if (object.hidden || gap_px >= nearest_px) continue;
    const auto target = find_target(library, object.id);
    if (!target || !std::string_view(label->text).ends_with(name_of(library, *target))) continue;
    owner = target;
    nearest_px = gap_px;
  }
  if (owner) return owner;
  const auto figure = library.find_constellation(protocol::link_name(label->text));
  return figure ? std::optional(Target{Target::Kind::constellation, *figure}) : std::nullopt;
}

std::optional<Target> pick_point(const assets::Library& library, const picture::Picture& picture,
                                 const glm::dvec2& at, double reach_px) {
  const auto gap_px = [&](const picture::Object& object) {
    return object.hidden || object.radius > finger_reach_px
               ? std::numeric_limits<double>::infinity()
               : std::max(0.0, glm::distance(object.at, at) - object.radius);
  };
  for (const picture::Object& object : picture.objects) {
    reach_px = std::min(reach_px, gap_px(object) + finger_tremor_px);
  }
  const picture::Object* best = nullptr;
  for (const picture::Object& object : picture.objects) {
    if (gap_px(object) <= reach_px && (!best || object.importance > best->importance)) best = &object;
  }
  return best ? find_target(library, best->id) : std::nullopt;
}

std::optional<double> steps_to_rings(const glm::dvec3& from_m, const glm::dvec3& direction, double outer_m) {
  const double steps = -from_m.z / direction.z;
  return steps > 0 && glm::length(from_m + steps * direction) <= outer_m ? std::optional(steps)
                                                                         : std::nullopt;
}

std::optional<Target> pick_disc(const assets::Library& library, const Sight& sight, const glm::dvec3& ray) {
  const System system(library, sight);
  std::optional<Target> nearest;
  double least_steps = std::numeric_limits<double>::infinity();
  const auto consider = [&](const Target& target) {
    const Seen seen = system.seen(target);
    const glm::dvec3 from_m = (sight.offset_m - seen.position_m) * seen.icrf_from_body;
    auto steps = steps_to_ellipsoid(from_m, ray * seen.icrf_from_body, seen.radii_m);
    if (!steps && target.kind == Target::Kind::body && library.bodies[target.index].rings) {
      const assets::Body& body = library.bodies[target.index];
      steps = steps_to_rings(from_m, ray * seen.icrf_from_body,
                             body.rings->outer_m * seen.radii_m.x / body.radii_m.x);
    }
    if (!steps || *steps >= least_steps) return;
    least_steps = *steps;
    nearest = target;
  };
  for (int i = 0; i < std::ssize(library.bodies); ++i) consider({Target::Kind::body, i});
  if (sight.anchor.kind == Target::Kind::star) consider(sight.anchor);
  return nearest;
}

std::optional<Target> pick_faint_star(const assets::Library& library, const Sight& sight,
                                      const picture::Camera& camera, const glm::dvec2& at) {
  const glm::dvec3 sun_m = System(library, sight).origin_m() - sight.offset_m;
  std::optional<Target> brightest;
  double limit_mag = sight.star_limit_mag.value_or(6.5);
  for (int i = 0; i < std::ssize(library.stars); ++i) {
    const assets::Star& star = library.stars[i];
    const auto point = camera.project(sun_m + star.position_m);
    if (!point || glm::distance(*point, at) > finger_tremor_px) continue;
    const double magnitude =
        star.magnitude + 5 * std::log10(glm::length(sun_m + star.position_m) / glm::length(star.position_m));
    if (magnitude >= limit_mag) continue;
    limit_mag = magnitude;
    brightest = {Target::Kind::star, i};
  }
  return brightest;
}

}  // namespace

std::optional<Target> pick(const assets::Library& library, const Sight& sight,
                           const picture::Picture& picture, const glm::dvec2& at) {
  if (const auto aimed_at = pick_point(library, picture, at, finger_tremor_px)) return aimed_at;
  if (const auto named = pick_label(library, picture, at)) return named;
  // On a disc the reach is shorter, or a planet dotted with places could never be picked itself.
  const auto disc = pick_disc(library, sight, picture.camera.ray(at));
  if (const auto near = pick_point(library, picture, at, finger_reach_px / (disc ? 2 : 1))) return near;
  return disc ? disc : pick_faint_star(library, sight, picture.camera, at);
}

}  // namespace orrery::scene::space
