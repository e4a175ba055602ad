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
      origin_m_(-anchor_m(sight.time.tdb_days)),
      bodies_(library.bodies.size()) {}

glm::dvec3 System::heliocentric_m(int index, double tdb_days) const {
  glm::dvec3 sum_m{0};
  for (; library_.bodies[index].parent >= 0; index = library_.bodies[index].parent) {
    sum_m += scale_.from_parent_m(index, astro::position_m(library_.bodies[index].orbit, tdb_days));
  }
  return sum_m;
}

glm::dvec3 System::anchor_m(double tdb_days) const {
  return sight_.anchor.kind == Target::Kind::star ? library_.stars[sight_.anchor.index].position_m
                                                  : heliocentric_m(sight_.anchor.index, tdb_days);
}

const Seen& System::body(int index) const {
  std::optional<Seen>& known = bodies_[index];
  if (known) return *known;
  Seen seen{.radii_m = scale_.radii_m(index), .time = sight_.time};
  if (sight_.anchor != Target{Target::Kind::body, index}) {
    // Taking both bodies at the earlier time gives light time and aberration in one step.
    const glm::dvec3 geometric_m = heliocentric_m(index, sight_.time.tdb_days) + origin_m_;
    const double light_time_s = glm::distance(geometric_m, sight_.offset_m) / astro::light_m_s;
    seen.time = sight_.time.earlier_by(std::min(light_time_s, astro::day_s) * sight_.scale);
    seen.position_m = heliocentric_m(index, seen.time.tdb_days) - anchor_m(seen.time.tdb_days);
  }
  const assets::Body& body = library_.bodies[index];
  seen.icrf_from_body = body.type == assets::BodyType::star ? astro::icrf_from_ecliptic(sight_.time)
                                                            : astro::icrf_from_body(body.rotation, seen.time);
  return known.emplace(seen);
}

Seen System::seen(const Target& target) const {
  if (target.kind != Target::Kind::star) return body(target.index);
  const assets::Star& star = library_.stars[target.index];
  return {origin_m_ + star.position_m, glm::dvec3(assets::radius_m(star)),
          astro::icrf_from_ecliptic(sight_.time), sight_.time};
}

glm::dvec3 System::position_m(const Target& target) const {
  switch (target.kind) {
    case Target::Kind::body:
      return body(target.index).position_m;
    case Target::Kind::star:
      return origin_m_ + library_.stars[target.index].position_m;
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
        sum +=
            glm::normalize(library_.stars[from].position_m) + glm::normalize(library_.stars[to].position_m);
      }
      return origin_m_ + glm::normalize(sum) * typical_distance_m;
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
