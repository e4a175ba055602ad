#include "server/scene/space/navigation/flight.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "server/astro/units.hpp"
#include "server/scene/common/easing.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/view_state.hpp"
#include "server/scene/space/navigation/riding.hpp"

namespace orrery::scene::space {
namespace {

/// What the camera has come to see, from its anchor.
glm::dvec3 sight_m(const assets::Library& library, const ViewState& end) {
  return circled_cloud_m(library, end).value_or(glm::dvec3(0));
}

/// The length over which the scenery changes near one end of a journey. Maps show nothing new from under a
/// hundredth of the radius.
double scenery_m(const assets::Library& library, const ViewState& end) {
  const Ground ground(library, end);
  return std::max(std::min(ground.height_m(end.offset_m), glm::distance(end.offset_m, sight_m(library, end))),
                  0.01 * ground.radius_m());
}

/// The way between two cameras of one time and scale.
class Route {
 public:
  Route(const assets::Library& library, const ViewState& from, const ViewState& to)
      : library_(library),
        from_(from),
        to_(to),
        line_m_(System(library, from).position_m(to.anchor) - from.offset_m + to.offset_m) {}

  double length_m() const { return glm::length(line_m_); }

  /// The camera after a share of the way, tied to the nearer end's anchor. The logarithm of the ratio of its
  /// distances from the two ends grows evenly, so every power of ten takes the same time.
  ViewState at(double share) const {
    if (length_m() == 0 || share >= 1) return to_;
    if (share <= 0) return from_;
    const double leaving_m = scenery_m(library_, from_);
    const double arriving_m = scenery_m(library_, to_);
    const double whole_m = leaving_m + length_m() + arriving_m;
    const double first_ratio = leaving_m / (length_m() + arriving_m);
    const double last_ratio = (length_m() + leaving_m) / arriving_m;
    const double ratio = mix_ratio(first_ratio, last_ratio, share);
    const double gone_m = std::max(0.0, whole_m * ratio / (1 + ratio) - leaving_m);
    const double left_m = std::max(0.0, whole_m / (1 + ratio) - arriving_m);

    const bool early = gone_m < left_m;
    ViewState view = early ? from_ : to_;
    // From afar, a straight line would whip round to the final side within its last few frames. So the second
    // half bends, to come straight down.
    const double half_share =
        std::log((2 * leaving_m + length_m()) / (2 * arriving_m + length_m()) / first_ratio) /
        std::log(last_ratio / first_ratio);
    const double afar = eased(length_m() / arriving_m, 3, 30);
    const double bend = early || afar == 0 ? 0 : afar * eased(share, half_share, 1);
    view.offset_m += turn_between(line_m_, sight_m(library_, to_) - to_.offset_m, bend) *
                     glm::normalize(line_m_) * (early ? gone_m : -left_m);
    const System system(library_, view);
    for (const Target& obstacle : obstacles()) {
      view.offset_m +=
          sidestep_m(system.apparent(obstacle), obstacle, view.offset_m, gone_m * left_m / length_m());
    }
    view.offset_m = Ground(library_, view).lifted_m(view.offset_m);
    return view;
  }

 private:
  /// Both anchors and what they go round, each once.
  std::vector<Target> obstacles() const {
    std::vector<Target> found;
    for (const Target& anchor : {from_.anchor, to_.anchor}) {
      for (std::optional next = anchor; next; next = object_of(library_, *next)->parent()) {
        if (std::ranges::find(found, *next) == found.end()) found.push_back(*next);
      }
    }
    return found;
  }

  /// The push at right angles to the line that clears a ball round a body. The ball shrinks towards either
  /// end of the route, so that it never holds the end itself.
  glm::dvec3 sidestep_m(const ApparentState& seen, const Target& body, const glm::dvec3& point_m,
                        double from_ends_m) const {
    const glm::dvec3 outward_m = point_m - seen.position_m;
    double ball_m = 4 * seen.radii_m.x;
    if (glm::length(outward_m) >= ball_m) return glm::dvec3(0);
    for (const ViewState* end : {&from_, &to_}) {
      const double end_m = glm::distance(end->offset_m, System(library_, *end).position_m(body));
      ball_m = std::min(ball_m, end_m + 0.6 * from_ends_m);
    }
    const double along_m = glm::dot(outward_m, glm::normalize(line_m_));
    const glm::dvec3 aside = across(line_m_, outward_m);
    const double wanted_m = std::sqrt(std::max(0.0, ball_m * ball_m - along_m * along_m));
    return aside * std::max(0.0, wanted_m - glm::dot(outward_m, aside));
  }

  const assets::Library& library_;
  ViewState from_;
  ViewState to_;
  glm::dvec3 line_m_;
};

glm::dmat3 between_turns(const glm::dmat3& from, const glm::dmat3& to, double share) {
  return glm::mat3_cast(glm::normalize(glm::slerp(glm::quat_cast(from), glm::quat_cast(to), share)));
}

}  // namespace

Flight::Flight(const assets::Library& library, Kind kind, const ViewState& from, const ViewState& to)
    : kind_(kind), from_(from) {
  if (kind == Kind::turn) return;
  const Ground ground(library, to);
  if (angle_between(forward_of(to.icrf_from_eye), sight_m(library, to) - to.offset_m) < 25 * astro::degree) {
    gaze_ = Gaze::anchor;
  } else if (ground.is_near(to.offset_m)) {
    ViewState start = from;
    if (start.anchor == to.anchor) ride_to(library, start, to.time.utc_days, false);
    if (Route(library, start, to).length_m() > 0.05 * ground.radius_m()) gaze_ = Gaze::landing_site;
  }
  if (from.landed && !ground.is_near(to.offset_m)) {
    const glm::dvec3 goal_m =
        System(library, from).position_m(to.anchor) + sight_m(library, to) - from.offset_m;
    const glm::dvec3 gaze = gaze_ == Gaze::anchor ? goal_m : forward_of(to.icrf_from_eye);
    lifts_off_ = glm::dot(gaze, from.offset_m) < 0;
  }
}

void Flight::advance(double elapsed_s) {
  progress_ += elapsed_s / (kind_ == Kind::turn ? turn_duration_s : flight_duration_s);
}

void Flight::ride(const assets::Library& library, double days, bool following) {
  ride_to(library, from_, from_.time.utc_days + days, following);
}

ViewState Flight::shown(const assets::Library& library, ViewState to) const {
  const bool journey = kind_ == Kind::journey;
  const double turned = eased(progress_, 0, lifts_off_ ? 0.4 : journey ? 0.6 : 1);
  const double start = lifts_off_ ? 0.15 : journey ? 0.4 : 0;
  ViewState from = from_;
  // The scale changes while the camera is far off, or a swelling Sun would fill the picture.
  const bool swells = journey && to.scale < from.scale;
  const double travelled = swells ? eased(progress_, 0.15, 0.75) : eased(progress_, start, 1);
  const double morphed = swells ? eased(progress_, 0.55, 1) : turned;
  const double scale = std::lerp(from.scale, to.scale, morphed);
  from.time = to.time = astro::Instant::from_utc(std::lerp(from.time.utc_days, to.time.utc_days, travelled));
  rescale(library, from, scale);
  rescale(library, to, scale);
  const ViewState here = Route(library, from, to).at(travelled);

  const auto aim = [&](const ViewState& camera) {
    if (gaze_ == Gaze::final_direction) return to.icrf_from_eye;
    const bool landing = gaze_ == Gaze::landing_site;
    const glm::dvec3 middle_m = sight_m(library, to);
    const glm::dvec3 goal_m =
        System(library, camera).position_m(to.anchor) + (landing ? to.offset_m * 0.99 : middle_m);
    const glm::dmat3 last = landing ? facing(-to.offset_m, forward_of(to.icrf_from_eye)) : to.icrf_from_eye;
    return turn_between(middle_m - to.offset_m, goal_m - camera.offset_m) * last;
  };
  // The first turn fades out on top of the aim, so that it cannot change its way round as the aim moves.
  glm::dmat3 eye =
      aim(here) * between_turns(glm::transpose(aim(from)) * from.icrf_from_eye, glm::dmat3(1), turned);
  if (gaze_ == Gaze::landing_site) {
    const glm::dmat3 down = facing(-to.offset_m, forward_of(to.icrf_from_eye));
    eye = between_turns(eye, down, eased(progress_, 0.7, 1)) *
          between_turns(glm::dmat3(1), glm::transpose(down) * to.icrf_from_eye, eased(progress_, 0.7, 1));
  }

  ViewState view = to;
  view.anchor = here.anchor;
  view.offset_m = Ground(library, here).lifted_m(here.offset_m);
  view.icrf_from_eye = straightened(eye);
  // A field widens early and narrows late, so that the turn is seen through the wider one.
  view.fov_rad = mix_ratio(from.fov_rad, to.fov_rad, to.fov_rad > from.fov_rad ? turned : travelled);
  view.exposure_stops = std::lerp(from.exposure_stops, to.exposure_stops, travelled);
  view.landed = gaze_ == Gaze::final_direction ? from.landed && to.landed : from.landed && travelled == 0;
  return view;
}

}  // namespace orrery::scene::space
