#include "server/scene/space/picking.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/link_state.hpp"
#include "server/scene/space/model/projection.hpp"
#include "server/scene/space/model/view_state.hpp"
#include "server/sky/deep_sky.hpp"
#include "server/sky/shapes.hpp"
#include "server/sky/star_index.hpp"

namespace orrery::scene::space {
namespace {

constexpr double finger_reach_px = 16;
/// Things this close together cannot be told apart by aim, so the more important one wins.
constexpr double finger_tremor_px = 5;

std::optional<Target> pick_label(const picture::Picture& picture, const glm::dvec2& at) {
  const auto label = std::ranges::find_if(picture.labels, [&](const picture::Label& one) {
    return one.handle != 0 && at.x >= one.box.x && at.x <= one.box.x + one.box.z && at.y >= one.box.y &&
           at.y <= one.box.y + one.box.w;
  });
  return label == picture.labels.end() ? std::nullopt : std::optional(Target::unpacked(label->handle));
}

std::optional<Target> pick_point(const picture::Picture& picture, const glm::dvec2& at, double reach_px) {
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
  return best ? std::optional(Target::unpacked(best->handle)) : std::nullopt;
}

/// The smallest galaxy, nebula or cluster that spreads over the point.
std::optional<Target> pick_cloud(const picture::Picture& picture, const glm::dvec2& at) {
  const picture::Object* best = nullptr;
  for (const picture::Object& object : picture.objects) {
    if (object.hidden || glm::distance(object.at, at) > object.radius ||
        Target::unpacked(object.handle).kind != &sky::deep_sky_kind) {
      continue;
    }
    if (!best || object.radius < best->radius) best = &object;
  }
  return best ? std::optional(Target::unpacked(best->handle)) : std::nullopt;
}

std::optional<double> steps_to_rings(const glm::dvec3& from_m, const glm::dvec3& direction, double outer_m) {
  const double steps = -from_m.z / direction.z;
  return steps > 0 && glm::length(from_m + steps * direction) <= outer_m ? std::optional(steps)
                                                                         : std::nullopt;
}

}  // namespace

Picker::Picker(const assets::Library& library, const ViewState& view, const Context& context)
    : library_(library), view_(view), camera_(camera_of(library, view, context.viewport)) {
  const System system(library, view);
  lens_ = system.lens();
  picture_ = context.shown ? context.shown : bare_picture(system);
  find_discs(system);
  find_stars(system);
}

/// Until a picture has been shown: the target, the Sun and the planets, without names.
std::shared_ptr<const picture::Picture> Picker::bare_picture(const System& system) const {
  auto bare = std::make_shared<picture::Picture>();
  const auto add = [&](const Target& target, double importance) {
    const auto at = camera_.project(system.sightline_m(target));
    if (!at || target == view_.anchor || system.is_below_horizon(target)) return;
    bare->objects.push_back({.at = *at, .importance = importance, .handle = target.packed()});
  };
  for (int i = 0; i < std::ssize(library_.bodies); ++i) {
    const assets::Body& body = library_.bodies[i];
    if (i == 0 || body.type == assets::BodyType::planet) add(sky::body_target(i), body.radii_m.x);
  }
  if (view_.target == anchor_of(library_, view_.target))
    add(view_.target, std::numeric_limits<double>::max());
  return bare;
}

void Picker::find_discs(const System& system) {
  for (int i = 0; i < std::ssize(library_.bodies); ++i) {
    const Target target = sky::body_target(i);
    const assets::Body& body = library_.bodies[i];
    const double radius_m = system.scale().radii_m(i).x;
    const double rings_m = body.rings ? body.rings->outer_m * radius_m / body.radii_m.x : 0;
    // One under a pixel across is picked as a point.
    const double distance_m = glm::distance(system.geometric_m(target), view_.offset_m);
    if (2 * std::max(radius_m, rings_m) * camera_.focal > distance_m)
      discs_.push_back({target, system.body(i), rings_m});
  }
  if (view_.anchor.star()) discs_.push_back({view_.anchor, system.apparent(view_.anchor)});
}

void Picker::find_stars(const System& system) {
  const sky::StarFrame frame = system.stars();
  const double limit_mag = view_.star_limit_mag.value_or(naked_eye_mag);
  const double reach_rad = camera_.reach_rad() + 2 * finger_tremor_px / camera_.focal + 2 * lens_.most_rad() +
                           glm::length(frame.speed);
  for (const int i :
       library_.derived<sky::StarIndex>().candidates(frame, camera_.forward(), reach_rad, limit_mag)) {
    const assets::Star& star = library_.stars[i];
    const glm::dvec3 point_m = frame.apparent_m(star);
    const auto at = camera_.project(point_m);
    if (!at || !camera_.sees(*at, finger_tremor_px + lens_.most_rad() * camera_.focal)) continue;
    const double magnitude =
        star.magnitude + 5 * std::log10(glm::length(point_m) / glm::length(star.position_m));
    if (magnitude < limit_mag) stars_.push_back({glm::vec2(*at), static_cast<float>(magnitude), i});
  }
}

std::optional<Target> Picker::pick_disc(const glm::dvec2& at) const {
  const glm::dvec3 straight = camera_.ray(at);
  const glm::dvec3 unbent = lens_.actual(straight);
  std::optional<Target> nearest;
  double least_steps = std::numeric_limits<double>::infinity();
  for (const auto& [target, seen, rings_m] : discs_) {
    const glm::dvec3 from_m = (view_.offset_m - seen.position_m) * seen.icrf_from_body;
    const glm::dvec3 ray = (target == view_.anchor ? straight : unbent) * seen.icrf_from_body;
    auto steps = sky::steps_to_ellipsoid(from_m, ray, seen.radii_m);
    if (const assets::Shape* shape = sky::shape_of(library_, target)) {
      const double enlarged = sky::enlargement(library_, target, seen);
      steps = shape->steps_to(from_m / enlarged, ray / enlarged);
    } else if (target == view_.anchor && target.body() && library_.bodies[target.index].terrain) {
      const Ground ground(library_, view_);
      const auto hit_m = view_.shows(Layer::terrain) && !view_.chart
                             ? ground.hit_m(view_.offset_m, straight)
                             : ground.hit_m(view_.offset_m, straight, ground.level_below_m(view_.offset_m));
      steps =
          hit_m ? std::optional(glm::distance(*hit_m, view_.offset_m) / glm::length(straight)) : std::nullopt;
    }
    if (!steps && rings_m > 0) steps = steps_to_rings(from_m, ray, rings_m);
    if (!steps || *steps >= least_steps) continue;
    least_steps = *steps;
    nearest = target;
  }
  return nearest;
}

std::optional<Target> Picker::pick_faint_star(const glm::dvec2& at) const {
  const auto unbent = camera_.project(lens_.actual(camera_.ray(at)));
  if (!unbent) return std::nullopt;
  const FaintStar* brightest = nullptr;
  for (const FaintStar& star : stars_) {
    const glm::dvec2 apart = glm::dvec2(star.at) - *unbent;
    if (glm::dot(apart, apart) > finger_tremor_px * finger_tremor_px) continue;
    if (!brightest || star.magnitude < brightest->magnitude) brightest = &star;
  }
  return brightest ? std::optional(sky::star_target(brightest->index)) : std::nullopt;
}

std::optional<Target> Picker::pick(const glm::dvec2& at) const {
  const auto aimed_at = pick_point(*picture_, at, finger_tremor_px);
  const auto named = pick_label(*picture_, at);
  // Among crowded stars, a name wins over whatever nameless thing lies under its letters.
  const bool has_name =
      aimed_at && std::ranges::count(picture_->labels, aimed_at->packed(), &picture::Label::handle) > 0;
  if (aimed_at && (has_name || !named)) return aimed_at;
  if (named) return named;
  // On a disc the reach is shorter, or a planet dotted with places could never be picked itself.
  const auto disc = pick_disc(at);
  if (const auto near = pick_point(*picture_, at, finger_reach_px / (disc ? 2 : 1))) return near;
  if (disc) return disc;
  const auto star = pick_faint_star(at);
  return star ? star : pick_cloud(*picture_, at);
}

}  // namespace orrery::scene::space
