#pragma once

#include "server/assets/body.hpp"
#include "server/assets/fields.hpp"

namespace orrery::assets {

inline constexpr double ecliptic_pole_ra_deg = 270;
/// The IAU 1976 obliquity, which JPL uses.
inline constexpr double ecliptic_pole_dec_deg = 90 - 84381.448 / 3600;

/// x is where the plane rises through the ICRF equator.
glm::dmat3 icrf_from_plane_with_pole(double ra_deg, double dec_deg);
/// Kepler's third law.
double mean_motion_rad_day(double semi_major_axis_m, double gm_m3_s2);

/// Sets the orbit, its size, period and accurate dates. The period stays 0 if the parent's mass decides it.
/// Returns what read_jpl_elements does.
double read_orbit(const Field& orbit, bool round_the_sun, Body& body);
/// A locked rotation has no circle yet: that waits for the period.
astro::Rotation read_rotation(const Field& rotation);
/// The drift that keeps a spot on the map where it was seen.
MapDrift read_spot(const Field& spot, const astro::Rotation& rotation);

}  // namespace orrery::assets
