#pragma once

#include "server/assets/body.hpp"
#include "server/assets/fields.hpp"

namespace orrery::assets {

/// Osculating elements on the J2000 ecliptic, as JPL publishes them.
struct Elements {
  double epoch_jd = 0;
  double semi_major_axis_m = 0;
  double eccentricity = 0;
  double inclination_deg = 0;
  double node_deg = 0;
  double argument_deg = 0;
  double mean_anomaly_deg = 0;
};

/// With no mean motion: that depends on the parent.
astro::Ellipse ellipse_from(const Elements& elements);
/// Kepler's third law.
double mean_motion_rad_day(double semi_major_axis_m, double gm_m3_s2);

/// Sets the orbit, its size, period and accurate dates. The period stays 0 if the parent's mass decides it.
void read_orbit(const Field& orbit, Body& body);
/// A locked rotation has no circle yet: that waits for the period.
astro::Rotation read_rotation(const Field& rotation);

}  // namespace orrery::assets
