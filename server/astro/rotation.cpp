#include "server/astro/rotation.hpp"

#include <array>
#include <cmath>

#include <erfa.h>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "server/astro/units.hpp"

namespace orrery::astro {
namespace {

/// ERFA stores rows and GLM columns, so reading its "frame from ICRF" gives "ICRF from frame".
struct ErfaMatrix {
  double rows[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};  // NOLINT(modernize-avoid-c-arrays): ERFA's type

  glm::dmat3 inverse() const {
    return {glm::make_vec3(rows[0]), glm::make_vec3(rows[1]), glm::make_vec3(rows[2])};
  }
};

double radians_at(const AngleSeries& angle, double tdb_days) {
  return angle.at_j2000_rad + angle.rate_rad_day * tdb_days + sum_of(angle.waves, tdb_days);
}

/// Archinal et al. (2018), figure 1.
glm::dmat3 icrf_from_pole(double pole_ra, double pole_dec, double meridian) {
  ErfaMatrix matrix;
  eraRz(pi / 2 + pole_ra, matrix.rows);
  eraRx(pi / 2 - pole_dec, matrix.rows);
  eraRz(meridian, matrix.rows);
  return matrix.inverse();
}

glm::dmat3 icrf_from_locked(const LockedRotation& locked, double tdb_days) {
  const glm::dvec3 inward = -glm::normalize(position_m(locked.circle, tdb_days));
  const glm::dvec3 ahead = position_m(locked.circle, tdb_days + pi / 2 / locked.circle.mean_motion_rad_day);
  const glm::dvec3 north = glm::normalize(glm::cross(ahead, inward)) * (locked.backwards ? -1.0 : 1.0);
  const glm::dvec3 meridian = inward * std::cos(locked.parent_longitude_rad) -
                              glm::cross(north, inward) * std::sin(locked.parent_longitude_rad);
  return {meridian, glm::cross(north, meridian), north};
}

/// Precession and nutation take 20 microseconds, so they are worked out for every third hour. A straight line
/// between two strays by under 0.0001 arcseconds.
glm::dmat3 icrf_from_intermediate(double tdb_days) {
  constexpr double knots_a_day = 8;
  struct Knot {
    double number = NAN;
    glm::dmat3 axes;
  };
  thread_local std::array<Knot, 16> kept;
  const auto axes_at = [](double number) {
    Knot& knot = kept[static_cast<std::size_t>(std::llround(number)) % kept.size()];
    if (knot.number != number) {
      ErfaMatrix matrix;
      eraC2i00b(j2000_jd, number / knots_a_day, matrix.rows);
      knot = {number, matrix.inverse()};
    }
    return knot.axes;
  };
  const double before = std::floor(tdb_days * knots_a_day);
  const double share = tdb_days * knots_a_day - before;
  return axes_at(before) * (1 - share) + axes_at(before + 1) * share;
}

}  // namespace

Ellipse mean_circle(Ellipse orbit) {
  orbit.eccentricity = 0;
  orbit.radius_waves.clear();
  orbit.longitude_waves.clear();
  return orbit;
}

double spin_rad_day(const Rotation& rotation) {
  if (const auto* iau = std::get_if<IauRotation>(&rotation)) return iau->meridian.rate_rad_day;
  if (const auto* locked = std::get_if<LockedRotation>(&rotation)) {
    return locked->circle.mean_motion_rad_day * (locked->backwards ? -1 : 1);
  }
  return 2 * pi * 1.00273781191135448;  // The Earth rotation angle's rate (IAU 2000).
}

glm::dmat3 icrf_from_body(const Rotation& rotation, const Instant& time) {
  if (const auto* iau = std::get_if<IauRotation>(&rotation)) {
    return icrf_from_pole(radians_at(iau->pole_ra, time.tdb_days), radians_at(iau->pole_dec, time.tdb_days),
                          radians_at(iau->meridian, time.tdb_days));
  }
  if (const auto* locked = std::get_if<LockedRotation>(&rotation))
    return icrf_from_locked(*locked, time.tdb_days);
  ErfaMatrix matrix;
  eraRz(eraEra00(j2000_jd, time.utc_days), matrix.rows);
  return icrf_from_intermediate(time.tdb_days) * matrix.inverse();
}

glm::dmat3 icrf_from_ecliptic(const Instant& time) {
  ErfaMatrix matrix;
  eraEcm06(j2000_jd, time.tdb_days, matrix.rows);
  return matrix.inverse();
}

glm::dmat3 icrf_from_equator(const Instant& time) {
  ErfaMatrix matrix;
  eraPmat06(j2000_jd, time.tdb_days, matrix.rows);
  return matrix.inverse();
}

/// The Hipparcos catalogue's definition (ESA 1997).
glm::dmat3 icrf_from_galactic() {
  return icrf_from_pole(192.85948 * degree, 27.12825 * degree, -32.93192 * degree);
}

}  // namespace orrery::astro
