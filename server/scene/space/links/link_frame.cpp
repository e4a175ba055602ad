#include "server/scene/space/links/link_frame.hpp"

#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

std::optional<Target> LinkFrame::suited_to(const assets::Library& library, const ViewState& view) {
  if (view.anchor.kind == &sky::small_body_kind) return sun_target;
  // The ecliptic drifts, which would take a camera so far out away from a small cloud.
  if (circled_cloud_m(library, view)) return view.target;
  if (view.landed || !has_ground(library, view.anchor)) return std::nullopt;
  const Target subject = object_of(library, view.target)->anchor().value_or(view.target);
  if (object_of(library, subject)->absence(view.time)) return sun_target;
  const bool near = Ground(library, view).is_near(view.offset_m);
  if (subject == view.anchor) return near ? std::nullopt : std::optional(sun_target);
  const glm::dvec3 forward = forward_of(view.icrf_from_eye);
  const bool faces_it = angle_between(forward, System(library, view).sightline_m(subject)) <
                        angle_between(forward, -view.offset_m);
  return near || faces_it ? subject : sun_target;
}

LinkFrame::LinkFrame(const assets::Library& library, ViewState view, const Target& towards)
    : ground_(library, view) {
  // Light time must not depend on the position that is yet to be read.
  view.offset_m = glm::dvec3(0);
  const glm::dvec3 x = glm::normalize(System(library, view).position_m(towards));
  const glm::dvec3 z = across(x, astro::icrf_from_ecliptic(view.time)[2]);
  icrf_from_frame_ = {x, glm::cross(z, x), z};
}

glm::dvec3 LinkFrame::point_m(const protocol::Coordinates& place) const {
  if (ground_.is_low(place.height_m)) return ground_.point_m(place);
  const glm::dvec3 outward = icrf_from_frame_ * sky::surface_point_m(glm::dvec3(1), false, place.latitude_deg,
                                                                     place.longitude_deg, 0);
  // The Earth's vertical is not quite its radius; each round gains five digits.
  double distance_m = ground_.radius_m() + place.height_m;
  for (int round = 0; round < 3; ++round)
    distance_m += place.height_m - ground_.height_m(outward * distance_m);
  return outward * distance_m;
}

protocol::Coordinates LinkFrame::coordinates(const glm::dvec3& point_m) const {
  const protocol::Coordinates below = ground_.coordinates(point_m);
  if (ground_.is_low(below.height_m)) return below;
  const glm::dvec3 framed_m = point_m * icrf_from_frame_;
  return {std::atan2(framed_m.z, std::hypot(framed_m.x, framed_m.y)) / astro::degree,
          std::atan2(framed_m.y, framed_m.x) / astro::degree, below.height_m};
}

}  // namespace orrery::scene::space
