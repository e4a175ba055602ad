#pragma once

#include <optional>
#include <unordered_map>

#include <glm/geometric.hpp>

#include "server/sky/lens.hpp"
#include "server/sky/object.hpp"
#include "server/sky/observer.hpp"
#include "server/sky/scale.hpp"

namespace orrery::sky {

/// The catalogue's stars as one observer sees them, before the air: moved by their own motion, by parallax
/// and by aberration.
struct StarFrame {
  double tdb_days = 0;
  glm::dvec3 sun_m{0};  ///< From the observer.
  glm::dvec3 speed{0};  ///< The anchor's, over that of light.

  /// From the observer. To first order, which leaves 0.001″.
  glm::dvec3 aberrated(const glm::dvec3& point_m) const {
    const double distance_m = glm::length(point_m);
    return distance_m > 0 ? point_m * (1 - glm::dot(point_m, speed) / distance_m) + speed * distance_m
                          : point_m;
  }
  glm::dvec3 geometric_m(const assets::Star& star) const { return sun_m + star.position_at(tdb_days); }
  glm::dvec3 apparent_m(const assets::Star& star) const { return aberrated(geometric_m(star)); }
};

/// The universe for one observer. It works each body out when first asked, so it is cheap to
/// make and belongs to one thread.
class System {
 public:
  System(const assets::Library& library, const Observer& observer);

  const assets::Library& library() const { return library_; }
  const Observer& observer() const { return observer_; }

  const ApparentState& body(int index) const;
  ApparentState apparent(const Target& target) const { return object_of(library_, target)->apparent(*this); }
  /// From the anchor's centre, for any kind of target, with light time and aberration.
  glm::dvec3 position_m(const Target& target) const;
  /// From the observer to where a target is seen: `position_m` through the lens.
  glm::dvec3 sightline_m(const Target& target) const;
  /// Whether the anchor hides all of a target that is not its own.
  bool is_below_horizon(const Target& target) const;
  /// A target's centre from the anchor's, where it is at this moment.
  glm::dvec3 geometric_m(const Target& target) const;
  /// The same for the Sun.
  const glm::dvec3& origin_m() const { return origin_m_; }

  StarFrame stars() const;
  /// The anchor's air, when the observer is in it.
  const Lens& lens() const;

  /// A body's centre from the Sun's, with no light time, at the observer's scale.
  glm::dvec3 heliocentric_m(int index, double tdb_days) const;
  /// The same at this moment.
  glm::dvec3 heliocentric_m(int body) const;
  const RealityScale& scale() const { return scale_; }

 private:
  bool belongs_to_anchor(const Target& target) const;
  bool shares_planet_with_anchor(int body) const;
  const glm::dvec3& anchor_velocity_m_s() const;

  const assets::Library& library_;
  Observer observer_;
  RealityScale scale_;
  mutable std::unordered_map<int, glm::dvec3> parents_m_;  ///< `heliocentric_m` of those that have children.
  glm::dvec3 origin_m_;
  mutable std::unordered_map<int, ApparentState> bodies_;
  mutable std::optional<glm::dvec3> anchor_velocity_m_s_;
  mutable std::optional<Lens> lens_;
};

/// The body-fixed point at a latitude, longitude and height, by the rules of links.
glm::dvec3 surface_point_m(const glm::dvec3& radii_m, bool geodetic, double latitude_deg,
                           double longitude_deg, double height_m);

}  // namespace orrery::sky
