#include "server/scene/space/model/system.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "server/astro/units.hpp"
#include "server/scene/space/model/galaxy.hpp"

namespace orrery::scene::space {

System::System(const assets::Library& library, const Sight& sight)
    : library_(library),
      sight_(sight),
      scale_(library, sight.scale),
      origin_m_(sight.anchor.kind == Target::Kind::star
                    ? -library.stars[sight.anchor.index].position_at(sight.time.tdb_days)
                    : -present_m(sight.anchor.index)) {}

glm::dvec3 System::heliocentric_m(int index, double tdb_days) const {
  glm::dvec3 sum_m{0};
  for (; library_.bodies[index].parent >= 0; index = library_.bodies[index].parent) {
    sum_m += scale_.from_parent_m(index, astro::position_m(library_.bodies[index].orbit, tdb_days));
  }
  return sum_m;
}

glm::dvec3 System::present_m(int index) const {
  const assets::Body& body = library_.bodies[index];
  if (body.parent < 0) return glm::dvec3(0);
  if (const auto known = parents_m_.find(index); known != parents_m_.end()) return known->second;
  const glm::dvec3 point_m = present_m(body.parent) +
                             scale_.from_parent_m(index, astro::position_m(body.orbit, sight_.time.tdb_days));
  if (!body.children.empty()) parents_m_.emplace(index, point_m);
  return point_m;
}

glm::dvec3 System::geometric_m(const Target& target) const {
  return origin_m_ + (target.kind == Target::Kind::star
                          ? library_.stars[target.index].position_at(sight_.time.tdb_days)
                          : present_m(target.index));
}

/// At true scale. Someone who rides a star is taken to be at rest.
const glm::dvec3& System::anchor_velocity_m_s() const {
  if (anchor_velocity_m_s_) return *anchor_velocity_m_s_;
  glm::dvec3 sum_m_s{0};
  for (int index = sight_.anchor.kind == Target::Kind::star ? 0 : sight_.anchor.index; index > 0;
       index = library_.bodies[index].parent) {
    sum_m_s += astro::state(library_.bodies[index].orbit, sight_.time.tdb_days).velocity_m_s;
  }
  return anchor_velocity_m_s_.emplace(sum_m_s);
}

bool System::shares_planet_with_anchor(int body) const {
  const auto planet_of = [&](int index) {
    while (library_.bodies[index].parent > 0) index = library_.bodies[index].parent;
    return index;
  };
  return sight_.anchor.kind != Target::Kind::star && planet_of(body) == planet_of(sight_.anchor.index);
}

bool System::belongs_to_anchor(const Target& target) const {
  return sight_.anchor ==
         (target.kind == Target::Kind::place ? Target{Target::Kind::body, target.index} : target);
}

const Seen& System::body(int index) const {
  if (const auto known = bodies_.find(index); known != bodies_.end()) return known->second;
  const Target target{Target::Kind::body, index};
  Seen seen{.radii_m = scale_.radii_m(index), .time = sight_.time};
  if (sight_.anchor != target) {
    const double light_time_s =
        std::min(glm::distance(geometric_m(target), sight_.offset_m) / astro::light_m_s, astro::day_s) *
        sight_.scale;
    seen.time = sight_.time.earlier_by(light_time_s);
    // Taking the anchor back too gives aberration. Within one planet's family it goes back along its orbit,
    // so that the family keeps its shape from however far away.
    const glm::dvec3 anchor_m = shares_planet_with_anchor(index)
                                    ? heliocentric_m(sight_.anchor.index, seen.time.tdb_days)
                                    : -origin_m_ - anchor_velocity_m_s() * light_time_s;
    seen.position_m = heliocentric_m(index, seen.time.tdb_days) - anchor_m;
  }
  const assets::Body& body = library_.bodies[index];
  seen.icrf_from_body = body.type == assets::BodyType::star ? astro::icrf_from_ecliptic(sight_.time)
                                                            : astro::icrf_from_body(body.rotation, seen.time);
  return bodies_.emplace(index, seen).first->second;
}

Seen System::seen(const Target& target) const {
  if (target.kind != Target::Kind::star) return body(target.index);
  return {position_m(target), glm::dvec3(assets::radius_m(library_.stars[target.index])),
          astro::icrf_from_ecliptic(sight_.time), sight_.time};
}

StarFrame System::stars() const {
  return {sight_.time.tdb_days, origin_m_ - sight_.offset_m,
          anchor_velocity_m_s() * (sight_.scale / astro::light_m_s)};
}

const Lens& System::lens() const {
  if (lens_) return *lens_;
  if (sight_.anchor.kind != Target::Kind::body || !sight_.shows(Layer::atmosphere)) return lens_.emplace();
  const assets::Body& facts = library_.bodies[sight_.anchor.index];
  if (!facts.atmosphere) return lens_.emplace();
  const Seen& ground = body(sight_.anchor.index);
  const glm::dvec3 in_radii = sight_.offset_m * ground.icrf_from_body / ground.radii_m;
  if (in_radii == glm::dvec3(0)) return lens_.emplace();
  return lens_.emplace(facts, ground.icrf_from_body * glm::normalize(in_radii / ground.radii_m),
                       (glm::length(in_radii) - 1) * facts.radii_m.x);
}

glm::dvec3 System::sightline_m(const Target& target) const {
  const glm::dvec3 towards_m = position_m(target) - sight_.offset_m;
  return belongs_to_anchor(target) ? towards_m : lens().seen(towards_m);
}

bool System::is_below_horizon(const Target& target) const {
  if (belongs_to_anchor(target)) return false;
  const Seen ground = seen(sight_.anchor);
  glm::dvec3 top_m = position_m(target) - sight_.offset_m;
  const glm::dvec3 upwards = glm::cross(glm::cross(top_m, sight_.offset_m), top_m);
  if (target.kind == Target::Kind::body && glm::length(upwards) > 0)
    top_m += glm::normalize(upwards) * body(target.index).radii_m.x;
  const glm::dvec3 from = sight_.offset_m * ground.icrf_from_body / ground.radii_m;
  const glm::dvec3 along = glm::normalize(lens().seen(top_m) * ground.icrf_from_body / ground.radii_m);
  return glm::dot(from, along) < 0 && glm::length(glm::cross(from, along)) < 1;
}

glm::dvec3 System::position_m(const Target& target) const {
  const auto aberrated_m = [&](const glm::dvec3& from_sun_m) {
    const StarFrame frame = stars();
    const glm::dvec3 point_m = frame.sun_m + from_sun_m;
    return origin_m_ + from_sun_m + (frame.aberrated(point_m) - point_m);
  };
  switch (target.kind) {
    case Target::Kind::body:
      return body(target.index).position_m;
    case Target::Kind::star:
      return aberrated_m(library_.stars[target.index].position_at(sight_.time.tdb_days));
    case Target::Kind::place: {
      const Seen& ground = body(target.index);
      const assets::Body& facts = library_.bodies[target.index];
      const assets::Place& place = facts.places[target.place];
      return ground.position_m + ground.icrf_from_body * surface_point_m(ground.radii_m, facts.geodetic,
                                                                         place.latitude_deg,
                                                                         place.longitude_deg, 0);
    }
    case Target::Kind::constellation: {
      constexpr double typical_distance_m = 300 * astro::light_year_m;
      glm::dvec3 sum{0};
      for (const auto& [from, to] : library_.constellations[target.index].lines) {
        for (const int star : {from, to})
          sum += glm::normalize(library_.stars[star].position_at(sight_.time.tdb_days));
      }
      return aberrated_m(glm::normalize(sum) * typical_distance_m);
    }
    case Target::Kind::galaxy:
      break;
  }
  return origin_m_ + galaxy::centre_m();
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

}  // namespace orrery::scene::space
