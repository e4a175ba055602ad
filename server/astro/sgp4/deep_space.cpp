#include "server/astro/sgp4/deep_space.hpp"

#include <cmath>

#include <erfa.h>

#include "server/astro/units.hpp"

namespace orrery::astro::sgp4 {
namespace {

constexpr double earth_turn_rad_min = 4.37526908801129966e-3;
constexpr double cos_obliquity = 0.91744867;
constexpr double sin_obliquity = 0.39785416;

}  // namespace

/// A perturber's orbit on the equator: its perigee g, its inclination i, and h from its node to the
/// satellite's.
struct DeepSpace::Plane {
  double cos_g, sin_g, cos_i, sin_i, cos_h, sin_h;
};

DeepSpace::DeepSpace(double epoch_utc_days, const MeanOrbit& start, const MeanOrbit& oblateness)
    : start_(start), oblateness_(oblateness), sidereal_angle_(eraGmst82(j2000_jd, epoch_utc_days)) {
  const double days = epoch_utc_days + 36525;  // From 1900.
  auto& [sun, moon] = perturbers_;
  sun = {.anomaly = 6.2565837 + 0.017201977 * days, .motion = 1.19459e-5, .eccentricity = 0.01675};
  add_perturber(
      sun, {0.1945905, -0.98088458, cos_obliquity, sin_obliquity, std::cos(start.node), std::sin(start.node)},
      2.9864797e-6);

  const double ecliptic_node = 4.5236020 - 9.2422029e-4 * days;
  const double perigee_longitude = 5.8351514 + 0.0019443680 * days;
  const double cos_i = 0.91375164 - 0.03568096 * std::cos(ecliptic_node);
  const double sin_i = std::sqrt(1 - cos_i * cos_i);
  const double node = std::asin(0.089683511 * std::sin(ecliptic_node) / sin_i);
  const double between_nodes = std::atan2(
      sin_obliquity * std::sin(ecliptic_node) / sin_i,
      std::cos(node) * std::cos(ecliptic_node) + cos_obliquity * std::sin(node) * std::sin(ecliptic_node));
  const double g = perigee_longitude + between_nodes - ecliptic_node;
  moon = {.anomaly = 4.7199672 + 0.22997150 * days - perigee_longitude,
          .motion = 1.5835218e-4,
          .eccentricity = 0.05490};
  add_perturber(
      moon,
      {std::cos(g), std::sin(g), cos_i, sin_i, std::cos(start.node - node), std::sin(start.node - node)},
      4.7968065e-7);

  if (start.motion > 0.0034906585 && start.motion < 0.0052359877) resonate_daily();
  if (start.motion >= 8.26e-3 && start.motion <= 9.24e-3 && start.eccentricity >= 0.5) resonate_twice_daily();
}

void DeepSpace::add_perturber(Perturber& body, const Plane& plane, double strength) {
  const auto [cos_g, sin_g, cos_i, sin_i, cos_h, sin_h] = plane;
  const double cos_tilt = std::cos(start_.inclination);
  const double sin_tilt = std::sin(start_.inclination);
  const double cos_w = std::cos(start_.perigee);
  const double sin_w = std::sin(start_.perigee);
  const double e2 = start_.eccentricity * start_.eccentricity;
  const double eta = std::sqrt(1 - e2);

  // The perturber's apse, and the direction a quarter turn on, along the satellite's node, across it, and
  // along its pole; then along its perigee and across that.
  struct Axis {
    double node, across, pole, apse, side;
  };
  const auto resolved = [&](double cosine, double sine) {
    const double node = cosine * cos_h + sine * cos_i * sin_h;
    const double equator = -cosine * sin_h + sine * cos_i * cos_h;
    const double across = cos_tilt * equator + sin_tilt * sine * sin_i;
    return Axis{node, across, -sin_tilt * equator + cos_tilt * sine * sin_i, node * cos_w + across * sin_w,
                -node * sin_w + across * cos_w};
  };
  const Axis p = resolved(cos_g, sin_g);
  const Axis q = resolved(-sin_g, cos_g);

  // Each family of Z is a quadratic form in those two directions: its pp, pq + qp and qq parts.
  const auto family = [&](const auto& form) {
    return std::array{form(p, p), form(p, q) + form(q, p), form(q, q)};
  };
  const auto stretch = [](const Axis& u, const Axis& v) {
    return 12 * u.apse * v.apse - 3 * u.side * v.side;
  };
  const auto z3 = family(stretch);
  const auto z0 = family([&](const Axis& u, const Axis& v) {
    return 6 * (u.node * v.node + u.across * v.across) + (1 + e2) * stretch(u, v);
  });
  const auto z1 = family([&](const Axis& u, const Axis& v) {
    return -v.pole * (6 * u.node + e2 * (24 * u.apse * cos_w + 6 * u.side * sin_w));
  });
  const auto z2 = family([&](const Axis& u, const Axis& v) {
    return v.pole * (6 * u.across + e2 * (24 * u.apse * sin_w - 6 * u.side * cos_w));
  });
  const auto z4 = family([](const Axis& u, const Axis& v) { return u.apse * v.side; });

  const double size = strength / start_.motion;
  const double in_eccentricity = -15 * start_.eccentricity * size * eta;
  const double in_plane = size / (2 * eta);
  const auto periodic = [](double factor, const std::array<double, 3>& z, double of_sine = 0) {
    return std::array{2 * factor * z[1], 2 * factor * (z[2] - z[0]), 2 * factor * of_sine};
  };
  body.of_eccentricity = periodic(in_eccentricity, z4);
  body.of_inclination = periodic(-in_plane, z1);
  body.of_anomaly = periodic(-size, z0, (-21 - 9 * e2) * body.eccentricity);
  body.of_perigee = periodic(size * eta, z3, -9 * body.eccentricity);
  body.of_node = periodic(in_plane, z2);

  constexpr double nearly_level = 5.2359877e-2;
  const bool has_node = start_.inclination >= nearly_level && start_.inclination <= pi - nearly_level;
  const double node_rate = has_node ? body.motion * in_plane * (z2[0] + z2[2]) / sin_tilt : 0;
  drift_.eccentricity += body.motion * in_eccentricity * (z4[0] + z4[2]);
  drift_.inclination -= body.motion * in_plane * (z1[0] + z1[2]);
  drift_.anomaly -= body.motion * size * (z0[0] + z0[2] - 14 - 6 * e2);
  drift_.perigee += body.motion * size * eta * (z3[0] + z3[2] - 6) - cos_tilt * node_rate;
  drift_.node += node_rate;
}

void DeepSpace::resonate_daily() {
  const double e2 = start_.eccentricity * start_.eccentricity;
  const double c = std::cos(start_.inclination);
  const double nearness = std::cbrt(std::pow(start_.motion / ke, 2));
  const double size = 3 * std::pow(start_.motion * nearness, 2);
  const double f220 = 0.75 * std::pow(1 + c, 2);
  const double f311 = 0.9375 * (1 - c * c) * (1 + 3 * c) - 0.75 * (1 + c);
  const double f330 = 1.875 * std::pow(1 + c, 3);
  turns_a_day_ = 1;
  harmonics_ = {
      {size * nearness * f311 * (1 + 2 * e2) * 2.1460748e-6, 0, 1, 0.13130908},
      {2 * size * f220 * (1 + e2 * (-2.5 + 0.8125 * e2)) * 1.7891679e-6, 0, 2, 2 * 2.8843198},
      {3 * size * nearness * f330 * (1 + e2 * (-6 + 6.60937 * e2)) * 2.2123015e-7, 0, 3, 3 * 0.37448087}};
}

void DeepSpace::resonate_twice_daily() {
  const double e = start_.eccentricity;
  const auto cubic = [e](double a0, double a1, double a2, double a3 = 0) {
    return a0 + e * (a1 + e * (a2 + e * a3));
  };
  const bool round = e <= 0.65;
  const double g201 = -0.306 - (e - 0.64) * 0.440;
  const double g211 = round ? cubic(3.616, -13.247, 16.29) : cubic(-72.099, 331.819, -508.738, 266.724);
  const double g310 =
      round ? cubic(-19.302, 117.39, -228.419, 156.591) : cubic(-346.844, 1582.851, -2415.925, 1246.113);
  const double g322 =
      round ? cubic(-18.9068, 109.7927, -214.6334, 146.5816) : cubic(-342.585, 1554.908, -2366.899, 1215.972);
  const double g410 =
      round ? cubic(-41.122, 242.694, -471.094, 313.953) : cubic(-1052.797, 4758.686, -7193.992, 3651.957);
  const double g422 =
      round ? cubic(-146.407, 841.88, -1629.014, 1083.435) : cubic(-3581.69, 16178.11, -24462.77, 12422.52);
  const double g520 = round       ? cubic(-532.114, 3017.977, -5740.032, 3708.276)
                      : e > 0.715 ? cubic(-5149.66, 29936.92, -54087.36, 31324.56)
                                  : cubic(1464.74, -4664.75, 3763.64);
  const double g521 = e < 0.7 ? cubic(-822.71072, 4568.6173, -8491.4146, 5337.524)
                              : cubic(-51752.104, 218913.95, -309468.16, 146349.42);
  const double g532 = e < 0.7 ? cubic(-853.666, 4690.25, -8624.77, 5341.4)
                              : cubic(-40023.88, 170470.89, -242699.48, 115605.82);
  const double g533 = e < 0.7 ? cubic(-919.2277, 4988.61, -9064.77, 5542.21)
                              : cubic(-37995.78, 161616.52, -229838.2, 109377.94);

  const double c = std::cos(start_.inclination);
  const double s = std::sin(start_.inclination);
  const double c2 = c * c;
  const double s2 = s * s;
  const double f220 = 0.75 * (1 + 2 * c + c2);
  const double f321 = 1.875 * s * (1 - 2 * c - 3 * c2);
  const double f322 = -1.875 * s * (1 + 2 * c - 3 * c2);
  const double f522 = 9.84375 * s * (s2 * (1 - 2 * c - 5 * c2) + 0.33333333 * (-2 + 4 * c + 6 * c2));
  const double f523 = s * (4.92187512 * s2 * (-2 - 4 * c + 10 * c2) + 6.56250012 * (1 + 2 * c - 3 * c2));
  const double f542 = 29.53125 * s * (2 - 8 * c + c2 * (-12 + 8 * c + 10 * c2));
  const double f543 = 29.53125 * s * (-2 - 8 * c + c2 * (12 + 8 * c - 10 * c2));

  // One tesseral harmonic of the Earth's gravity gives two terms.
  const auto add = [&](int degree, int longitudes, double strength, double phase, int perigees, double first,
                       double second) {
    const double size = 3 * std::pow(start_.motion, 2) * std::pow(start_.motion / ke, 2 * degree / 3.0) *
                        longitudes * strength;
    harmonics_.push_back({size * first, perigees, longitudes, phase});
    harmonics_.push_back({size * second, perigees - 2, longitudes, phase});
  };
  turns_a_day_ = 2;
  add(2, 1, 1.7891679e-6, 5.7686396, 2, f220 * g201, 1.5 * s2 * g211);
  add(3, 1, 3.7393792e-7, 0.95240898, 1, f321 * g310, f322 * g322);
  add(4, 2, 7.3636953e-9, 1.8014998, 2, 35 * s2 * f220 * g410, 39.375 * s2 * s2 * g422);
  add(5, 1, 1.1428639e-7, 1.0508330, 1, f522 * g520, f523 * g532);
  add(5, 2, 2.1765803e-9, 4.4108898, 1, f542 * g521, f543 * g533);
}

double DeepSpace::longitude_offset(const MeanOrbit& orbit, double earth_angle) const {
  return turns_a_day_ == 1 ? orbit.node + orbit.perigee - earth_angle : 2 * (orbit.node - earth_angle);
}

void DeepSpace::add_secular(double minutes, MeanOrbit& orbit) const {
  orbit.eccentricity += drift_.eccentricity * minutes;
  orbit.inclination += drift_.inclination * minutes;
  orbit.node += drift_.node * minutes;
  orbit.perigee += drift_.perigee * minutes;
  orbit.anomaly += drift_.anomaly * minutes;
  if (turns_a_day_ == 0) return;

  // The theory prescribes these steps: half a day each, from the epoch, to second order.
  const double gain = oblateness_.anomaly + drift_.anomaly - start_.motion +
                      longitude_offset(oblateness_, earth_turn_rad_min) + longitude_offset(drift_, 0);
  double longitude = start_.anomaly + longitude_offset(start_, sidereal_angle_);
  double motion = start_.motion;
  for (double done = 0; done != minutes;) {
    const bool last = std::abs(minutes - done) <= 720;
    const double step = last ? minutes - done : std::copysign(720, minutes);
    const double perigee = start_.perigee + oblateness_.perigee * done;
    double push = 0;
    double slope = 0;
    for (const Harmonic& term : harmonics_) {
      const double angle = term.perigees * perigee + term.longitudes * longitude - term.phase;
      push += term.size * std::sin(angle);
      slope += term.size * term.longitudes * std::cos(angle);
    }
    const double rate = motion + gain;
    longitude += step * (rate + push * step / 2);
    motion += step * (push + slope * rate * step / 2);
    done = last ? minutes : done + step;
  }
  orbit.motion = motion;
  orbit.anomaly = longitude - longitude_offset(orbit, sidereal_angle_ + earth_turn_rad_min * minutes);
}

void DeepSpace::add_periodic(double minutes, MeanOrbit& orbit) const {
  MeanOrbit wave;
  for (const Perturber& body : perturbers_) {
    const double mean = body.anomaly + body.motion * minutes;
    const double anomaly = mean + 2 * body.eccentricity * std::sin(mean);
    const double sine = std::sin(anomaly);
    const double f2 = sine * sine / 2 - 0.25;
    const double f3 = -sine * std::cos(anomaly) / 2;
    const auto sum = [&](const std::array<double, 3>& of) { return of[0] * f2 + of[1] * f3 + of[2] * sine; };
    wave.eccentricity += sum(body.of_eccentricity);
    wave.inclination += sum(body.of_inclination);
    wave.anomaly += sum(body.of_anomaly);
    wave.perigee += sum(body.of_perigee);
    wave.node += sum(body.of_node);
  }
  orbit.eccentricity += wave.eccentricity;
  orbit.inclination += wave.inclination;
  orbit.anomaly += wave.anomaly;
  const double c = std::cos(orbit.inclination);
  const double s = std::sin(orbit.inclination);
  if (orbit.inclination >= 0.2) {
    orbit.node += wave.node / s;
    orbit.perigee += wave.perigee - c * wave.node / s;
  } else {
    // Lyddane's form moves the pole, since a level orbit has no node to move.
    const double node = std::fmod(orbit.node, 2 * pi);
    const double turn = std::atan2(wave.node, s + wave.inclination * c);
    orbit.node = node + turn;
    orbit.perigee += wave.perigee - wave.inclination * node * s - c * turn;
  }
  if (orbit.inclination < 0) {
    orbit.inclination = -orbit.inclination;
    orbit.node += pi;
    orbit.perigee -= pi;
  }
}

}  // namespace orrery::astro::sgp4
