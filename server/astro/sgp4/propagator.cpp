#include "server/astro/sgp4/propagator.hpp"

#include <algorithm>
#include <cmath>

#include <erfa.h>

#include "server/astro/rotation.hpp"
#include "server/astro/sgp4/deep_space.hpp"
#include "server/astro/units.hpp"

namespace orrery::astro::sgp4 {
namespace {

constexpr double j2 = 0.001082616;
constexpr double j3_over_j2 = -0.00000253881 / j2;
constexpr double j4 = -0.00000165597;

double axis_of(double motion) { return std::cbrt(ke * ke / (motion * motion)); }
double cubed(double value) { return value * value * value; }

/// Element sets give Kozai's mean motion, and the theory is Brouwer's.
double brouwer_motion(const Elements& elements) {
  const double kozai = elements.revolutions_a_day * 2 * pi / 1440;
  const double flattening = 0.75 * j2 * (3 * std::pow(std::cos(elements.inclination_rad), 2) - 1) /
                            std::pow(1 - elements.eccentricity * elements.eccentricity, 1.5);
  const double first_axis = axis_of(kozai);
  const double delta = flattening / (first_axis * first_axis);
  const double axis = first_axis * (1 - delta / 3 - delta * delta - 134 * cubed(delta) / 81);
  return kozai / (1 + flattening / (axis * axis));
}

/// Towards a point `angle` past the node.
glm::dvec3 direction_in(double node, double cos_tilt, double sin_tilt, double cos_angle, double sin_angle) {
  const double cos_node = std::cos(node);
  const double sin_node = std::sin(node);
  return {cos_node * cos_angle - sin_node * cos_tilt * sin_angle,
          sin_node * cos_angle + cos_node * cos_tilt * sin_angle, sin_tilt * sin_angle};
}

}  // namespace

Propagator::Propagator(const Elements& elements)
    : elements_(elements),
      start_{brouwer_motion(elements), elements.eccentricity, elements.inclination_rad,
             elements.node_rad,        elements.perigee_rad,  elements.anomaly_rad},
      axis_(axis_of(start_.motion)),
      cos_tilt_(std::cos(start_.inclination)),
      sin_tilt_(std::sin(start_.inclination)) {
  const double c2 = cos_tilt_ * cos_tilt_;
  const double beta2 = 1 - start_.eccentricity * start_.eccentricity;
  const double over_p2 = 1 / std::pow(axis_ * beta2, 2);
  const double first = 1.5 * j2 * over_p2 * start_.motion;
  const double second = first * j2 * over_p2 / 2;
  const double fourth = -15.0 / 32 * j4 * over_p2 * over_p2 * start_.motion;
  rates_.anomaly = start_.motion + std::sqrt(beta2) * (first * (3 * c2 - 1) / 2 +
                                                       second * (13 - 78 * c2 + 137 * c2 * c2) / 16);
  rates_.perigee = first * (5 * c2 - 1) / 2 + second * (7 - 114 * c2 + 395 * c2 * c2) / 16 +
                   fourth * (3 - 36 * c2 + 49 * c2 * c2);
  rates_.node = cos_tilt_ * (-first + second * (4 - 19 * c2) / 2 + 2 * fourth * (3 - 7 * c2));
  if (2 * pi / start_.motion >= 225)
    deep_ = std::make_shared<DeepSpace>(elements.epoch_utc_days, start_, rates_);
  set_drag();
  node_drag_ = -3.5 * beta2 * first * cos_tilt_ * shrinking_[0];
}

void Propagator::set_drag() {
  const double axis = axis_;
  constexpr double radius_km = earth_radius_m / 1e3;
  const double e = start_.eccentricity;
  const double drag = elements_.drag;
  const double c2 = cos_tilt_ * cos_tilt_;
  const double beta2 = 1 - e * e;

  // The air's density falls as the fourth power of the height above s.
  const double perigee_km = (axis * (1 - e) - 1) * radius_km;
  const double floor_km = std::clamp(perigee_km - 78, 20.0, 78.0);
  const double s = 1 + floor_km / radius_km;
  const double xi = 1 / (axis - s);
  const double eta = axis * e * xi;
  const double eta2 = eta * eta;
  const double psi2 = std::abs(1 - eta2);
  const double density = std::pow((120 - floor_km) / radius_km * xi, 4);
  const double mean_density = density / std::pow(psi2, 3.5);

  const double c1 = drag * mean_density * start_.motion *
                    (axis * (1 + 1.5 * eta2 + e * eta * (4 + eta2)) +
                     0.375 * j2 * xi / psi2 * (3 * c2 - 1) * (8 + 3 * eta2 * (8 + eta2)));
  const double from_flattening =
      -3 * (3 * c2 - 1) * (1 - 2 * e * eta + eta2 * (1.5 - e * eta / 2)) +
      0.75 * (1 - c2) * (2 * eta2 - e * eta * (1 + eta2)) * std::cos(2 * start_.perigee);
  rounding_ = drag * 2 * start_.motion * mean_density * axis * beta2 *
              (eta * (2 + eta2 / 2) + e * (0.5 + 2 * eta2) - j2 * xi / (axis * psi2) * from_flattening);
  shrinking_[0] = c1;
  gaining_[0] = 1.5 * c1;
  // The theory drops the rest for a high orbit, and for one that is about to end.
  if (deep_ || perigee_km < 220) return;

  const double d2 = 4 * axis * xi * c1 * c1;
  const double d3 = d2 * xi * c1 * (17 * axis + s) / 3;
  const double d4 = d2 * xi * xi * c1 * c1 * axis * (221 * axis + 31 * s) / 6;
  shrinking_ = {c1, d2, d3, d4};
  gaining_ = {1.5 * c1, d2 + 2 * c1 * c1, (3 * d3 + c1 * (12 * d2 + 10 * c1 * c1)) / 4,
              (3 * d4 + 12 * c1 * d3 + 6 * d2 * d2 + 15 * c1 * c1 * (2 * d2 + c1 * c1)) / 5};
  rounding_wave_ = drag * 2 * mean_density * axis * beta2 * (1 + 2.75 * (eta2 + e * eta) + e * eta * eta2);
  eta_ = eta;
  if (e <= 1e-4) return;
  perigee_drag_ =
      -2 * drag * density * xi * j3_over_j2 * start_.motion * sin_tilt_ / e * std::cos(start_.perigee);
  anomaly_drag_ = -2.0 / 3 * density * drag / (e * eta);
}

double Propagator::mean_orbit(double minutes, bool with_small_terms, MeanOrbit& orbit) const {
  const auto polynomial = [minutes](const std::array<double, 4>& terms) {
    return minutes * (terms[0] + minutes * (terms[1] + minutes * (terms[2] + minutes * terms[3])));
  };
  orbit = start_;
  orbit.anomaly += rates_.anomaly * minutes;
  orbit.perigee += rates_.perigee * minutes;
  orbit.node += (rates_.node + node_drag_ * minutes) * minutes;
  double shift = perigee_drag_ * minutes;
  if (with_small_terms) {
    shift += anomaly_drag_ *
             (cubed(1 + eta_ * std::cos(orbit.anomaly)) - cubed(1 + eta_ * std::cos(start_.anomaly)));
    orbit.eccentricity -= rounding_wave_ * (std::sin(orbit.anomaly + shift) - std::sin(start_.anomaly));
  }
  orbit.anomaly += shift;
  orbit.perigee -= shift;
  if (deep_) deep_->add_secular(minutes, orbit);
  orbit.eccentricity -= rounding_ * minutes;
  orbit.anomaly += start_.motion * minutes * polynomial(gaining_);
  // Past the zero of this factor, its square would raise a fallen satellite again.
  const double shrunk = 1 - polynomial(shrinking_);
  const bool is_aloft =
      orbit.motion > 0 && shrunk > 0 && orbit.eccentricity < 1 && orbit.eccentricity >= -0.001;
  if (!is_aloft) return 0;
  orbit.eccentricity = std::max(orbit.eccentricity, 1e-6);
  return (deep_ ? axis_of(orbit.motion) : axis_) * shrunk * shrunk;
}

std::optional<StateVector> Propagator::state(double minutes) const {
  MeanOrbit orbit;
  const double axis = mean_orbit(minutes, true, orbit);
  if (axis == 0) return std::nullopt;
  if (deep_) deep_->add_periodic(minutes, orbit);
  const double e = orbit.eccentricity;
  if (e < 0 || e >= 1) return std::nullopt;
  const double c = deep_ ? std::cos(orbit.inclination) : cos_tilt_;
  const double s = deep_ ? std::sin(orbit.inclination) : sin_tilt_;

  // The Earth's pear shape moves the eccentricity vector and the longitude.
  const double pear = -j3_over_j2 * s / (2 * axis * (1 - e * e));
  const double ex = e * std::cos(orbit.perigee);
  const double ey = e * std::sin(orbit.perigee) + pear;
  const double mean = std::remainder(
      orbit.anomaly + orbit.perigee + pear * ex * (3 + 5 * c) / (2 * std::max(1 + c, 1.5e-12)), 2 * pi);

  // Kepler's equation for E + ω.
  double angle = mean;
  double sine = 0;
  double cosine = 1;
  for (int round = 0; round < 20; ++round) {
    sine = std::sin(angle);
    cosine = std::cos(angle);
    const double step = (mean - ey * cosine + ex * sine - angle) / (1 - ex * cosine - ey * sine);
    if (std::abs(step) < 1e-12) break;
    angle += std::clamp(step, -0.95, 0.95);
  }
  const double beta2 = 1 - ex * ex - ey * ey;
  if (beta2 <= 0) return std::nullopt;
  const double beta = std::sqrt(beta2);
  const double p = axis * beta2;
  const double e_sine = ex * sine - ey * cosine;
  const double radius = axis * (1 - ex * cosine - ey * sine);
  const double sin_u = axis / radius * (sine - ey - ex * e_sine / (1 + beta));
  const double cos_u = axis / radius * (cosine - ex + ey * e_sine / (1 + beta));
  const double sin_2u = 2 * sin_u * cos_u;
  const double cos_2u = 1 - 2 * sin_u * sin_u;

  // The flattening's waves, twice in each orbit.
  const double k1 = j2 / (2 * p);
  const double k2 = k1 / p;
  const double distance = radius * (1 - 1.5 * k2 * beta * (3 * c * c - 1)) + k1 * s * s * cos_2u / 2;
  if (!(distance >= 1)) return std::nullopt;
  const double u = std::atan2(sin_u, cos_u) - k2 * (7 * c * c - 1) * sin_2u / 4;
  const double node = orbit.node + 1.5 * k2 * c * sin_2u;
  const double tilt = orbit.inclination + 1.5 * k2 * c * s * cos_2u;
  const double motion = 1 / (axis * std::sqrt(axis));
  const double climb = std::sqrt(axis) * e_sine / radius - motion * k1 * s * s * sin_2u;
  const double sweep = std::sqrt(p) / radius + motion * k1 * (s * s * cos_2u + 1.5 * (3 * c * c - 1));

  const glm::dvec3 up = direction_in(node, std::cos(tilt), std::sin(tilt), std::cos(u), std::sin(u));
  const glm::dvec3 ahead = direction_in(node, std::cos(tilt), std::sin(tilt), -std::sin(u), std::cos(u));
  return StateVector{up * (distance * earth_radius_m),
                     (up * climb + ahead * sweep) * (earth_radius_m * ke / 60)};
}

std::optional<glm::dvec3> Propagator::rough_position_m(double minutes) const {
  MeanOrbit orbit;
  const bool is_plain =
      !deep_ && start_.eccentricity < 0.02 && std::abs(rounding_wave_) < 1e-4 && cos_tilt_ > -0.9;
  const double axis = is_plain ? mean_orbit(minutes, false, orbit) : 0;
  if (axis * (1 - orbit.eccentricity) < 1.01 || orbit.eccentricity > 0.02) {
    const auto exact = state(minutes);
    return exact ? std::optional(exact->position_m) : std::nullopt;
  }
  // The equation of the centre, to first order in the eccentricity and the pear shape.
  const double mean = orbit.anomaly + orbit.perigee;
  const double cosine = std::cos(mean);
  const double sine = std::sin(mean);
  const double pear = -j3_over_j2 * sin_tilt_ / (2 * axis);
  const double gain = 2 * (orbit.eccentricity * std::sin(orbit.anomaly) - pear * cosine);
  const double level = 1 - gain * gain / 2;
  const double radius = axis * (1 - orbit.eccentricity * std::cos(orbit.anomaly) - pear * sine);
  return radius * earth_radius_m *
         direction_in(orbit.node, cos_tilt_, sin_tilt_, cosine * level - sine * gain,
                      sine * level + cosine * gain);
}

glm::dmat3 icrf_from_teme(const Instant& time) {
  // Mean sidereal time turns TEME into the Earth's own axes.
  const double angle = eraGmst82(j2000_jd, time.utc_days);
  const glm::dmat3 earth_from_teme{
      {std::cos(angle), -std::sin(angle), 0}, {std::sin(angle), std::cos(angle), 0}, {0, 0, 1}};
  return icrf_from_body(EarthRotation{}, time) * earth_from_teme;
}

}  // namespace orrery::astro::sgp4
