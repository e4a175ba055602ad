#pragma once

#include <optional>
#include <unordered_map>

#include <glm/geometric.hpp>

#include "server/scene/space/model/lens.hpp"
#include "server/scene/space/model/scale.hpp"
#include "server/scene/space/model/sight.hpp"

namespace orrery::scene::space {

/// A body or a star as the camera sees it: where its light left it, at the sight's scale.
struct Seen {
  glm::dvec3 position_m{0};  ///< From the anchor's centre, ICRF.
  glm::dvec3 radii_m{1};
  glm::dmat3 icrf_from_body{1};  ///< For a star, the ecliptic of date.
  astro::Instant time;           ///< When the light left.
};

/// The catalogue's stars as one camera sees them, before the air: moved by their own motion, by parallax and
/// by aberration.
struct StarFrame {
  double tdb_days = 0;
  glm::dvec3 sun_m{0};  ///< From the camera.
  glm::dvec3 speed{0};  ///< The anchor's, over that of light.

  /// From the camera. To first order, which leaves 0.001″.
  glm::dvec3 aberrated(const glm::dvec3& point_m) const {
    const double distance_m = glm::length(point_m);
    return distance_m > 0 ? point_m * (1 - glm::dot(point_m, speed) / distance_m) + speed * distance_m
                          : point_m;
  }
  glm::dvec3 geometric_m(const assets::Star& star) const { return sun_m + star.position_at(tdb_days); }
  glm::dvec3 apparent_m(const assets::Star& star) const { return aberrated(geometric_m(star)); }
};

/// The universe about one anchor at one moment. It works each body out when first asked, so it is cheap to
/// make and belongs to one thread. It reads the sight's time, anchor, offset, scale and atmosphere layer.
class System {
 public:
  System(const assets::Library& library, const Sight& sight);

  const Seen& body(int index) const;
  /// A body or a star.
  Seen seen(const Target& target) const;
  /// From the anchor's centre, for any kind of target, with light time and aberration. A constellation is
  /// the middle of its figure, far away as seen from the Sun; the galaxy is its centre.
  glm::dvec3 position_m(const Target& target) const;
  /// From the camera to where the picture shows a target: `position_m` through the lens.
  glm::dvec3 sightline_m(const Target& target) const;
  /// Whether the anchor hides all of a target that is not its own.
  bool is_below_horizon(const Target& target) const;
  /// A body's or a star's centre from the anchor's, where it is at this moment.
  glm::dvec3 geometric_m(const Target& target) const;
  /// The same for the Sun.
  const glm::dvec3& origin_m() const { return origin_m_; }

  StarFrame stars() const;
  /// The anchor's air, when the camera is in it and it is shown.
  const Lens& lens() const;

  /// A body's centre from the Sun's, with no light time, at the sight's scale.
  glm::dvec3 heliocentric_m(int index, double tdb_days) const;
  const RealityScale& scale() const { return scale_; }

 private:
  bool belongs_to_anchor(const Target& target) const;
  bool shares_planet_with_anchor(int body) const;
  glm::dvec3 present_m(int body) const;
  const glm::dvec3& anchor_velocity_m_s() const;

  const assets::Library& library_;
  Sight sight_;
  RealityScale scale_;
  mutable std::unordered_map<int, glm::dvec3> parents_m_;  ///< `present_m` of those that have children.
  glm::dvec3 origin_m_;
  mutable std::unordered_map<int, Seen> bodies_;
  mutable std::optional<glm::dvec3> anchor_velocity_m_s_;
  mutable std::optional<Lens> lens_;
};

/// The body-fixed point at a latitude, longitude and height, by the rules of links.
glm::dvec3 surface_point_m(const glm::dvec3& radii_m, bool geodetic, double latitude_deg,
                           double longitude_deg, double height_m);

}  // namespace orrery::scene::space
