#pragma once

#include <array>
#include <optional>
#include <vector>

#include <glm/mat3x3.hpp>

#include "protocol/degrees.hpp"
#include "server/almanac/watcher.hpp"

namespace orrery::almanac {

/// The Sun's radius in eclipse canons: 959.63″ from 1 au (Auwers 1891).
inline constexpr double canon_sun_radius_m = 6.96e8;

/// The Moon's shadow through the hours of one solar eclipse. Points are from the Earth's centre, on the axes
/// that the Earth has at the greatest eclipse.
class MoonShadow {
 public:
  /// It holds for so long either side of the greatest eclipse.
  static constexpr double reach_days = 4.0 / 24;

  /// How the shadow lies round one point.
  struct Shade {
    glm::dvec3 off_axis_m;
    double penumbra_m;  ///< Its radius there.
    double umbra_m;     ///< Negative where it is total, and positive past the cone's tip.

    /// The share of the Sun's width that is covered, in a partial phase.
    double magnitude() const { return (penumbra_m - glm::length(off_axis_m)) / (penumbra_m + umbra_m); }
    /// The share of its area.
    double obscuration() const;
  };

  /// The shadow at one moment.
  struct Cone {
    glm::dvec3 moon_m;
    glm::dvec3 axis;  ///< Away from the Sun.
    double sun_distance_m;

    Shade at(const glm::dvec3& point_m) const;
  };

  MoonShadow(const Watcher& watcher, double new_moon_days);

  /// When the axis passes nearest the Earth's centre.
  double greatest_days() const { return greatest_days_; }
  Cone cone(double utc_days) const;

  /// Where the ground that is at `point_m` is so many days later.
  static glm::dvec3 carried_m(const glm::dvec3& point_m, double days);
  glm::dvec3 point_m(const Lookout& lookout, double utc_days) const;
  protocol::LatLng place_of(const glm::dvec3& point_m, double utc_days) const;
  const glm::dvec3& earth_radii_m() const { return earth_radii_m_; }

  struct Landing {
    glm::dvec3 point_m;
    bool hit;
  };
  /// Where a line meets the ground, or else the ground that is nearest to it.
  Landing landing(const glm::dvec3& from_m, const glm::dvec3& direction) const;
  /// The shade at the ground that is nearest the axis.
  Shade deepest(double utc_days) const;

 private:
  static constexpr int nodes = 5;

  glm::dvec3 earth_radii_m_;
  double greatest_days_;
  std::array<glm::dvec3, nodes> sun_m_{};
  std::array<glm::dvec3, nodes> moon_m_{};
};

/// Those that touch the Earth, with any that lie within a day outside the span.
std::vector<MoonShadow> moon_shadows(const Watcher& watcher, double from_days, double to_days);

}  // namespace orrery::almanac
