#pragma once

#include <optional>
#include <vector>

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

/// The universe about one anchor at one moment. It works each body out when first asked, so it is cheap to
/// make and belongs to one thread. It reads the sight's time, anchor, offset and scale.
class System {
 public:
  System(const assets::Library& library, const Sight& sight);

  const Seen& body(int index) const;
  /// A body or a star.
  Seen seen(const Target& target) const;
  /// From the anchor's centre, for any kind of target. A constellation is the middle of its figure, far
  /// away as seen from the Sun; the galaxy is its centre.
  glm::dvec3 position_m(const Target& target) const;
  /// The Sun's centre with no light time: add a star's catalogue position to it.
  const glm::dvec3& origin_m() const { return origin_m_; }

  /// A body's centre from the Sun's, with no light time, at the sight's scale.
  glm::dvec3 heliocentric_m(int index, double tdb_days) const;
  const RealityScale& scale() const { return scale_; }

 private:
  glm::dvec3 anchor_m(double tdb_days) const;

  const assets::Library& library_;
  Sight sight_;
  RealityScale scale_;
  glm::dvec3 origin_m_;
  mutable std::vector<std::optional<Seen>> bodies_;
};

/// The body-fixed point at a latitude, longitude and height, by the rules of links.
glm::dvec3 surface_point_m(const glm::dvec3& radii_m, bool geodetic, double latitude_deg,
                           double longitude_deg, double height_m);

}  // namespace orrery::scene::space
