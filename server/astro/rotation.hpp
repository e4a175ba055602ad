#pragma once

#include <variant>
#include <vector>

#include <glm/mat3x3.hpp>

#include "server/astro/orbit.hpp"
#include "server/astro/time.hpp"

namespace orrery::astro {

/// Radians, as a function of TDB days from J2000.
struct AngleSeries {
  double at_j2000_rad = 0;
  double rate_rad_day = 0;
  std::vector<PeriodicTerm> waves;
};

/// The IAU's form: the pole's right ascension and declination, and the prime meridian's angle W.
struct IauRotation {
  AngleSeries pole_ra;
  AngleSeries pole_dec;
  AngleSeries meridian;
};

/// Precession, nutation and the Earth rotation angle, with UT1 = UTC.
struct EarthRotation {};

/// A moon that keeps one face to its planet. It turns evenly about its orbit's pole, so the planet rocks a
/// little in its sky.
struct LockedRotation {
  Ellipse circle;                   ///< As mean_circle() gives it.
  double parent_longitude_rad = 0;  ///< Where the planet stands overhead, on average.
  bool backwards = false;           ///< North is opposite the orbit's pole, as for the moons of Uranus.
};

using Rotation = std::variant<IauRotation, EarthRotation, LockedRotation>;

/// The orbit without its eccentricity or quick terms.
Ellipse mean_circle(Ellipse orbit);
/// About the body's north pole: negative when it turns backwards.
double spin_rad_day(const Rotation& rotation);

/// Body-fixed axes have x to longitude 0 and z north.
glm::dmat3 icrf_from_body(const Rotation& rotation, const Instant& time);

/// The mean ecliptic and equinox of date.
glm::dmat3 icrf_from_ecliptic(const Instant& time);
/// The mean equator and equinox of date.
glm::dmat3 icrf_from_equator(const Instant& time);
glm::dmat3 icrf_from_galactic();

}  // namespace orrery::astro
