#pragma once

#include <optional>

#include "protocol/link.hpp"
#include "server/sky/system.hpp"

namespace orrery::assets {
class Shape;
}
namespace orrery::terrain {
class Land;
}

namespace orrery::sky {

inline constexpr double lowest_height_m = 1;
inline constexpr double standing_height_m = 2;

/// The surface of an observer's anchor, at the observer's time and scale. Points are from its centre, ICRF.
/// Heights count from the ground below. Far above a terrain, they pass over to counting from the ellipsoid.
class Ground {
 public:
  Ground(const assets::Library& library, const Observer& observer);

  const glm::dmat3& icrf_from_body() const { return seen_.icrf_from_body; }
  glm::dvec3 pole() const { return seen_.icrf_from_body[2]; }
  double radius_m() const { return seen_.radii_m.x; }

  glm::dvec3 point_m(const protocol::Coordinates& place) const;
  protocol::Coordinates coordinates(const glm::dvec3& point_m) const;
  double height_m(const glm::dvec3& point_m) const { return coordinates(point_m).height_m; }
  /// Above the ellipsoid, whatever the ground does.
  double level_m(const glm::dvec3& point_m) const { return on_ellipsoid(point_m).height_m; }
  /// That of the ground from which the point's height counts.
  double level_below_m(const glm::dvec3& point_m) const { return level_m(point_m) - height_m(point_m); }
  /// The point moved straight up or down to a level, but no lower than the lowest height.
  glm::dvec3 levelled_m(const glm::dvec3& point_m, double level_m) const;
  /// East, north and up at a point.
  glm::dmat3 icrf_from_enu(const glm::dvec3& point_m) const;
  /// The point itself, unless it is under the lowest height.
  glm::dvec3 lifted_m(const glm::dvec3& point_m) const;
  /// Low enough for the horizon to matter more than the globe.
  bool is_low(double height_m) const { return height_m < 0.015 * radius_m(); }
  bool is_near(const glm::dvec3& point_m) const { return is_low(height_m(point_m)); }
  std::optional<glm::dvec3> hit_m(const glm::dvec3& from_m, const glm::dvec3& direction) const;
  /// The same with smooth ground at one level.
  std::optional<glm::dvec3> hit_m(const glm::dvec3& from_m, const glm::dvec3& direction,
                                  double level_m) const;

 private:
  protocol::Coordinates on_ellipsoid(const glm::dvec3& point_m) const;
  /// 0 with no terrain.
  double relief_m(const protocol::Coordinates& place) const;
  /// On the body's axes, above its true shape or else its ellipsoid.
  glm::dvec3 over_surface_m(double latitude_deg, double longitude_deg, double height_m) const;

  ApparentState seen_;
  bool geodetic_;
  const assets::Shape* shape_;
  double enlarged_;
  const terrain::Land* land_;
};

/// How many lengths of `direction` lead from outside to an ellipsoid about the origin, on its own axes.
std::optional<double> steps_to_ellipsoid(const glm::dvec3& from, const glm::dvec3& direction,
                                         const glm::dvec3& radii);

}  // namespace orrery::sky
