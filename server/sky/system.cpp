#include "server/sky/system.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "server/astro/units.hpp"
#include "server/sky/ground.hpp"

namespace orrery::sky {

System::System(const assets::Library& library, const Observer& observer)
    : library_(library),
      observer_(observer),
      scale_(library, observer.scale),
      origin_m_(-object_of(library, observer.anchor)->heliocentric_m(*this)) {}

glm::dvec3 System::heliocentric_m(int index, double tdb_days) const {
  glm::dvec3 sum_m{0};
  for (; library_.bodies[index].parent >= 0; index = library_.bodies[index].parent) {
    sum_m += scale_.from_parent_m(index, astro::position_m(library_.bodies[index].orbit, tdb_days));
  }
  return sum_m;
}

glm::dvec3 System::heliocentric_m(int index) const {
  const assets::Body& body = library_.bodies[index];
  if (body.parent < 0) return glm::dvec3(0);
  if (const auto known = parents_m_.find(index); known != parents_m_.end()) return known->second;
  const glm::dvec3 point_m =
      heliocentric_m(body.parent) +
      scale_.from_parent_m(index, astro::position_m(body.orbit, observer_.time.tdb_days));
  if (!body.children.empty()) parents_m_.emplace(index, point_m);
  return point_m;
}

glm::dvec3 System::geometric_m(const Target& target) const {
  const std::optional<int> index = target.body();
  return origin_m_ + (index ? heliocentric_m(*index) : object_of(library_, target)->heliocentric_m(*this));
}

/// At true scale.
const glm::dvec3& System::anchor_velocity_m_s() const {
  if (anchor_velocity_m_s_) return *anchor_velocity_m_s_;
  return anchor_velocity_m_s_.emplace(object_of(library_, observer_.anchor)->velocity_m_s(observer_.time));
}

bool System::shares_planet_with_anchor(int body) const {
  const auto planet_of = [&](int index) {
    while (library_.bodies[index].parent > 0) index = library_.bodies[index].parent;
    return index;
  };
  return observer_.anchor.body() && planet_of(body) == planet_of(observer_.anchor.index);
}

bool System::belongs_to_anchor(const Target& target) const {
  return object_of(library_, target)->anchor() == observer_.anchor;
}

const ApparentState& System::body(int index) const {
  if (const auto known = bodies_.find(index); known != bodies_.end()) return known->second;
  const Target target = body_target(index);
  ApparentState seen{.radii_m = scale_.radii_m(index), .time = observer_.time};
  if (observer_.anchor != target) {
    const double light_time_s =
        std::min(glm::distance(geometric_m(target), observer_.offset_m) / astro::light_m_s, astro::day_s) *
        observer_.scale;
    seen.time = observer_.time.earlier_by(light_time_s);
    // Taking the anchor back too gives aberration. Within one planet's family it goes back along its orbit,
    // so that the family keeps its shape from however far away.
    const glm::dvec3 anchor_m = shares_planet_with_anchor(index)
                                    ? heliocentric_m(observer_.anchor.index, seen.time.tdb_days)
                                    : -origin_m_ - anchor_velocity_m_s() * light_time_s;
    seen.position_m = heliocentric_m(index, seen.time.tdb_days) - anchor_m;
  }
  const assets::Body& body = library_.bodies[index];
  seen.icrf_from_body = body.type == assets::BodyType::star ? astro::icrf_from_ecliptic(observer_.time)
                                                            : astro::icrf_from_body(body.rotation, seen.time);
  return bodies_.emplace(index, seen).first->second;
}

StarFrame System::stars() const {
  return {observer_.time.tdb_days, origin_m_ - observer_.offset_m,
          anchor_velocity_m_s() * (observer_.scale / astro::light_m_s)};
}

const Lens& System::lens() const {
  if (lens_) return *lens_;
  if (!observer_.anchor.body() || !observer_.through_air) return lens_.emplace();
  const assets::Body& facts = library_.bodies[observer_.anchor.index];
  if (!facts.atmosphere) return lens_.emplace();
  const ApparentState& ground = body(observer_.anchor.index);
  const glm::dvec3 in_radii = observer_.offset_m * ground.icrf_from_body / ground.radii_m;
  if (in_radii == glm::dvec3(0)) return lens_.emplace();
  return lens_.emplace(facts, ground.icrf_from_body * glm::normalize(in_radii / ground.radii_m),
                       (glm::length(in_radii) - 1) * facts.radii_m.x);
}

glm::dvec3 System::sightline_m(const Target& target) const {
  const glm::dvec3 towards_m = position_m(target) - observer_.offset_m;
  return belongs_to_anchor(target) ? towards_m : lens().seen(towards_m);
}

bool System::is_below_horizon(const Target& target) const {
  if (belongs_to_anchor(target)) return false;
  glm::dvec3 top_m = position_m(target) - observer_.offset_m;
  const glm::dvec3 upwards = glm::cross(glm::cross(top_m, observer_.offset_m), top_m);
  if (target.body() && glm::length(upwards) > 0)
    top_m += glm::normalize(upwards) * body(target.index).radii_m.x;
  const Ground below(library_, observer_);
  const double level_m =
      below.level_m(observer_.offset_m) - std::max(below.height_m(observer_.offset_m), lowest_height_m);
  return below.hit_m(observer_.offset_m, lens().seen(top_m), level_m).has_value();
}

glm::dvec3 System::position_m(const Target& target) const {
  return object_of(library_, target)->position_m(*this);
}

glm::dvec3 surface_point_m(const glm::dvec3& radii_m, bool geodetic, double latitude_deg,
                           double longitude_deg, double height_m) {
  const double latitude = latitude_deg * astro::degree;
  const double longitude = longitude_deg * astro::degree;
  const glm::dvec3 up{std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
                      std::sin(latitude)};
  const glm::dvec3 ground_m =
      geodetic ? radii_m * radii_m * up / glm::length(radii_m * up) : up / glm::length(up / radii_m);
  return ground_m + up * height_m;
}

}  // namespace orrery::sky
