#pragma once

#include <optional>

#include <glm/mat3x3.hpp>

#include "server/almanac/lookout.hpp"
#include "server/sky/system.hpp"

namespace orrery::almanac {

using sky::sun_target;
using sky::Target;

/// The air lifts what is on the horizon by this much, by the almanacs' convention.
inline constexpr double horizon_lift_deg = 34.0 / 60;

/// Where to look.
struct Bearing {
  double azimuth_deg = 0;   ///< East of north.
  double altitude_deg = 0;  ///< As the air shows it.
};

/// The sky at one moment, from a lookout or from the Earth's centre.
class Moment {
 public:
  Moment(const assets::Library& library, const sky::Observer& observer, const glm::dmat3& icrf_from_enu)
      : system_(library, observer), icrf_from_enu_(icrf_from_enu) {}

  const sky::System& system() const { return system_; }
  const astro::Instant& time() const { return system_.observer().time; }

  /// With light time and aberration, and without the air.
  glm::dvec3 towards_m(const Target& target) const {
    return system_.position_m(target) - system_.observer().offset_m;
  }
  double apart_deg(const Target& one, const Target& other) const;
  /// Of a body's disc; 0 for anything else.
  double radius_deg(const Target& target) const;
  /// On the mean ecliptic of date.
  double longitude_rad(const Target& target) const;
  double lit_share(const Target& body) const;
  std::optional<double> magnitude(const Target& target) const;

  // These need a lookout.
  const glm::dmat3& icrf_from_enu() const { return icrf_from_enu_; }
  Bearing bearing(const Target& target) const;
  /// Without the air.
  double true_altitude_deg(const Target& target) const;
  /// 0 at its rising and setting: of the upper limb for the Sun and the Moon, and else of the centre.
  double above_horizon_deg(const Target& target) const;

 private:
  sky::System system_;
  glm::dmat3 icrf_from_enu_;
};

/// Someone who follows the sky through time. The library must outlive it.
struct Watcher {
  Watcher(const assets::Library& of, std::optional<Lookout> from);

  /// From the lookout, if there is one.
  Moment at(double utc_days) const;
  Moment from_centre(double utc_days) const;
  Target body(std::string_view slug) const { return sky::body_target(library.find_body(slug).value()); }
  /// "Saturn", "the Moon"
  std::string in_sentence(const Target& target) const;
  /// UTC without a lookout.
  const scene::Zone& zone() const;

  const assets::Library& library;
  std::optional<Lookout> lookout;
  Target earth;
  Target moon;
};

}  // namespace orrery::almanac
