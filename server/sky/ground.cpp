#include "server/sky/ground.hpp"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

#include "server/astro/units.hpp"
#include "server/sky/shapes.hpp"
#include "server/terrain/sight.hpp"

namespace orrery::sky {

namespace {

/// In radii: heights count wholly from the ground below the first, and from the ellipsoid above the second.
constexpr double ground_counts_below = 0.02;
constexpr double ground_counts_until = 0.1;

/// A body's own shape and turn need no ephemeris.
ApparentState anchor_as_seen(const assets::Library& library, const Observer& observer) {
  const std::optional<int> body = observer.anchor.body();
  if (!body || *body == 0) return System(library, observer).apparent(observer.anchor);
  return {.radii_m = RealityScale(library, observer.scale).radii_m(*body),
          .icrf_from_body = astro::icrf_from_body(library.bodies[*body].rotation, observer.time),
          .time = observer.time};
}

}  // namespace

Ground::Ground(const assets::Library& library, const Observer& observer)
    : seen_(anchor_as_seen(library, observer)),
      geodetic_(observer.anchor.body() && library.bodies[observer.anchor.index].geodetic),
      shape_(shape_of(library, observer.anchor)),
      enlarged_(enlargement(library, observer.anchor, seen_)),
      land_(observer.anchor.body() && shape_ == nullptr ? terrain::land_of(library, observer.anchor.index)
                                                        : nullptr) {}

glm::dvec3 Ground::over_surface_m(double latitude_deg, double longitude_deg, double height_m) const {
  if (shape_ == nullptr)
    return surface_point_m(seen_.radii_m, geodetic_, latitude_deg, longitude_deg, height_m);
  const glm::dvec3 up = assets::direction_of(latitude_deg, longitude_deg);
  return up * (shape_->radius_m(up) * enlarged_ + height_m);
}

double Ground::relief_m(const protocol::Coordinates& place) const {
  if (land_ == nullptr || place.height_m >= ground_counts_until * radius_m()) return 0;
  return land_->height_m(place.latitude_deg, place.longitude_deg) * radius_m() / land_->radii_m().x;
}

glm::dvec3 Ground::point_m(const protocol::Coordinates& place) const {
  const double share = std::clamp(
      (ground_counts_until - place.height_m / radius_m()) / (ground_counts_until - ground_counts_below), 0.0,
      1.0);
  return seen_.icrf_from_body *
         over_surface_m(place.latitude_deg, place.longitude_deg,
                        std::fmax(place.height_m, lowest_height_m) + share * relief_m(place));
}

protocol::Coordinates Ground::coordinates(const glm::dvec3& point_m) const {
  protocol::Coordinates place = on_ellipsoid(point_m);
  const double ground_m = relief_m(place);
  if (ground_m == 0) return place;
  const double slope = ground_m / ((ground_counts_until - ground_counts_below) * radius_m());
  place.height_m = place.height_m - ground_m <= ground_counts_below * radius_m()
                       ? place.height_m - ground_m
                       : (place.height_m - slope * ground_counts_until * radius_m()) / (1 - slope);
  return place;
}

glm::dvec3 Ground::levelled_m(const glm::dvec3& point_m, double level_m) const {
  const protocol::Coordinates place = on_ellipsoid(point_m);
  return lifted_m(seen_.icrf_from_body * over_surface_m(place.latitude_deg, place.longitude_deg, level_m));
}

protocol::Coordinates Ground::on_ellipsoid(const glm::dvec3& point_m) const {
  // The transpose would be nanometres out, which the narrowest field shows of the ground underfoot.
  const glm::dvec3 fixed_m = glm::inverse(seen_.icrf_from_body) * point_m;
  const double from_axis_m = std::hypot(fixed_m.x, fixed_m.y);
  double latitude = std::atan2(fixed_m.z, from_axis_m);
  if (geodetic_) {
    // Each round gains a factor of the eccentricity squared: two digits on the Earth.
    const double e2 = 1 - std::pow(seen_.radii_m.z / radius_m(), 2);
    double rise_m = fixed_m.z;
    for (int round = 0; round < 7 && rise_m != 0; ++round)
      rise_m = fixed_m.z +
               e2 * radius_m() * rise_m / std::sqrt(from_axis_m * from_axis_m + (1 - e2) * rise_m * rise_m);
    latitude = std::atan2(rise_m, from_axis_m);
  }
  protocol::Coordinates place{latitude / astro::degree, std::atan2(fixed_m.y, fixed_m.x) / astro::degree};
  const glm::dvec3 below_m = over_surface_m(place.latitude_deg, place.longitude_deg, 0);
  place.height_m =
      std::copysign(glm::distance(fixed_m, below_m), glm::length(fixed_m) - glm::length(below_m));
  return place;
}

glm::dmat3 Ground::icrf_from_enu(const glm::dvec3& point_m) const {
  const protocol::Coordinates place = on_ellipsoid(point_m);
  const double longitude = place.longitude_deg * astro::degree;
  const glm::dvec3 east{-std::sin(longitude), std::cos(longitude), 0};
  const glm::dvec3 up = surface_point_m(glm::dvec3(1), false, place.latitude_deg, place.longitude_deg, 0);
  return seen_.icrf_from_body * glm::dmat3(east, glm::cross(up, east), up);
}

glm::dvec3 Ground::lifted_m(const glm::dvec3& point_m) const {
  const protocol::Coordinates place = coordinates(point_m);
  return place.height_m < 0.99 * lowest_height_m ? this->point_m(place) : point_m;
}

std::optional<glm::dvec3> Ground::hit_m(const glm::dvec3& from_m, const glm::dvec3& direction) const {
  if (land_ == nullptr || level_m(from_m) >= ground_counts_until * radius_m())
    return hit_m(from_m, direction, 0);
  const double enlarged = radius_m() / land_->radii_m().x;
  const glm::dvec3 unit = glm::normalize(direction);
  const auto distance_m = terrain::distance_to_ground_m(*land_, from_m * seen_.icrf_from_body / enlarged,
                                                        unit * seen_.icrf_from_body);
  return distance_m ? std::optional(from_m + unit * (*distance_m * enlarged)) : std::nullopt;
}

std::optional<glm::dvec3> Ground::hit_m(const glm::dvec3& from_m, const glm::dvec3& direction,
                                        double level_m) const {
  const auto steps = shape_ != nullptr
                         ? shape_->steps_to(from_m * seen_.icrf_from_body / enlarged_,
                                            direction * seen_.icrf_from_body / enlarged_)
                         : steps_to_ellipsoid(from_m * seen_.icrf_from_body, direction * seen_.icrf_from_body,
                                              seen_.radii_m + level_m);
  return steps && *steps > 0 ? std::optional(from_m + *steps * direction) : std::nullopt;
}

std::optional<double> steps_to_ellipsoid(const glm::dvec3& from, const glm::dvec3& direction,
                                         const glm::dvec3& radii) {
  const glm::dvec3 start = from / radii;
  const glm::dvec3 step = direction / radii;
  const double to_nearest = -glm::dot(start, step) / glm::dot(step, step);
  // Through the nearest point, since the usual quadratic loses a small body that is far away.
  const glm::dvec3 nearest = start + to_nearest * step;
  const double inside = 1 - glm::dot(nearest, nearest);
  if (to_nearest <= 0 || inside < 0) return std::nullopt;
  return to_nearest - std::sqrt(inside / glm::dot(step, step));
}

}  // namespace orrery::sky
