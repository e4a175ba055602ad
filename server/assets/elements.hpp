#pragma once

#include "server/assets/body.hpp"
#include "server/assets/fields.hpp"

/// Orbits as JPL publishes them, on the J2000 ecliptic.
namespace orrery::assets {

struct KeplerianElements {
  double epoch_jd = 0;
  double semi_major_axis_m = 0;
  double eccentricity = 0;
  double inclination_deg = 0;
  double node_deg = 0;
  double argument_deg = 0;
  double mean_anomaly_deg = 0;
};

/// With no mean motion: that depends on the parent.
astro::Ellipse ellipse_from(const KeplerianElements& elements);

/// Turns an answer of the small-body services into plain names and values, and drops what does not shape
/// the orbit. Anything else is left as it is.
void flatten_jpl_answer(nlohmann::json& jpl);

/// Sets the body's orbit and its size, but not what waits for the parent's mass. For a conic, it returns how
/// long after the periapsis `periapsis_days` really is, in units of sqrt(q^3 / GM).
double read_jpl_elements(const Field& jpl, bool round_the_sun, Body& body);

}  // namespace orrery::assets
