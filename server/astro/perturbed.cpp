#include "server/astro/perturbed.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <mutex>
#include <numbers>
#include <vector>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "server/astro/de440.hpp"
#include "server/astro/stumpff.hpp"
#include "server/astro/theory.hpp"
#include "server/astro/units.hpp"

namespace orrery::astro {
namespace {

struct Attractor {
  Theory theory;
  double gm_m3_s2;  ///< DE440's, with the moons' from Mars outwards.
  double speed_m_s;
};

/// The Moon follows the Earth, which it is measured from.
constexpr auto attractors = std::to_array<Attractor>({{Theory::mercury, 2.2031868551e13, 59e3},
                                                      {Theory::venus, 3.24858592e14, 35e3},
                                                      {Theory::earth, 3.98600435507e14, 30e3},
                                                      {Theory::moon, 4.902800118e12, 31e3},
                                                      {Theory::mars, 4.2828375816e13, 26e3},
                                                      {Theory::jupiter, 1.267127641e17, 14e3},
                                                      {Theory::saturn, 3.79405848418e16, 10e3},
                                                      {Theory::uranus, 5.7945564e15, 7e3},
                                                      {Theory::neptune, 6.83652710058e15, 6e3}});

template <typename Visit>
void for_each_attractor(double tdb_days, const Visit& visit) {
  glm::dvec3 planet_m{0};
  for (const Attractor& attractor : attractors) {
    planet_m = theory_position_m(attractor.theory, tdb_days) +
               planet_m * (attractor.theory == Theory::moon ? 1.0 : 0.0);
    visit(attractor, planet_m);
  }
}

/// Everything but the Sun's plain pull.
struct Disturbance {
  glm::dvec3 m_s2{0};
  double nearest_m = 0;  ///< Of the Sun and the planets.
  double step_s = 0;     ///< In which it changes little.
};

Disturbance disturbance_at(const StateVector& state, double tdb_days, const Jets& jets) {
  const auto& [at_m, velocity_m_s] = state;
  const double distance_m = glm::length(at_m);
  const double speed_m_s = glm::length(velocity_m_s);
  Disturbance sum{.nearest_m = distance_m, .step_s = std::min(32 * day_s, 0.2 * distance_m / speed_m_s)};
  for_each_attractor(tdb_days, [&](const Attractor& planet, const glm::dvec3& planet_m) {
    constexpr double softest_m = 3e6;
    const double apart_m = std::max(glm::distance(planet_m, at_m), softest_m);
    const double from_sun_m = glm::length(planet_m);
    sum.m_s2 += planet.gm_m3_s2 * ((planet_m - at_m) / (apart_m * apart_m * apart_m) -
                                   planet_m / (from_sun_m * from_sun_m * from_sun_m));
    sum.nearest_m = std::min(sum.nearest_m, apart_m);
    sum.step_s = std::min({sum.step_s, 0.3 * apart_m / (speed_m_s + planet.speed_m_s),
                           0.02 * apart_m * std::sqrt(apart_m / planet.gm_m3_s2)});
  });
  // General relativity, to first order.
  sum.m_s2 += sun_gm_m3_s2 / (light_m_s * light_m_s * distance_m * distance_m * distance_m) *
              ((4 * sun_gm_m3_s2 / distance_m - speed_m_s * speed_m_s) * at_m +
               4 * glm::dot(at_m, velocity_m_s) * velocity_m_s);
  if (jets.outwards != 0 || jets.forwards != 0) {
    // How fast water ice boils off (Marsden, Sekanina and Yeomans 1973).
    const double ratio = distance_m / (2.808 * au_m);
    const double activity = 0.111262 * std::pow(ratio, -2.15) * std::pow(1 + std::pow(ratio, 5.093), -4.6142);
    const glm::dvec3 forwards = glm::normalize(glm::cross(glm::cross(at_m, velocity_m_s), at_m));
    sum.m_s2 +=
        activity * au_m / (day_s * day_s) * (jets.outwards * at_m / distance_m + jets.forwards * forwards);
  }
  return sum;
}

using Knot = DatedState;

/// Drifts along exact conics, with a kick at each of Gauss's two points of a step (Laskar and Robutel's
/// SABA2), until the first knot's conic would be seen to stray.
Knot next_knot(Knot knot, double end_days, const Jets& jets, int& steps) {
  constexpr double outer_share = (1 - std::numbers::inv_sqrt3) / 2;
  constexpr double straying_rad = 2e-5;
  const auto drift = [&](double days) {
    knot.state = state(conic_through(knot.state, 0), days);
    knot.tdb_days += days;
  };
  Disturbance push = disturbance_at(knot.state, knot.tdb_days, jets);
  glm::dvec3 gained_m_s{0};
  double strayed_m = 0;
  for (int step = 0; step < 64 && knot.tdb_days != end_days && strayed_m < straying_rad * push.nearest_m;
       ++step, ++steps) {
    const double left_days = end_days - knot.tdb_days;
    const double days = std::copysign(std::min(push.step_s / day_s, std::abs(left_days)), left_days);
    for (const double share : {outer_share, 1 - 2 * outer_share}) {
      drift(share * days);
      push = disturbance_at(knot.state, knot.tdb_days, jets);
      knot.state.velocity_m_s += push.m_s2 * (days * day_s / 2);
      gained_m_s += push.m_s2 * (days * day_s / 2);
    }
    drift(outer_share * days);
    if (days == left_days) knot.tdb_days = end_days;
    strayed_m += glm::length(gained_m_s) * std::abs(days) * day_s;
  }
  return knot;
}

StateVector coasted(const Knot& knot, double tdb_days) {
  return state(conic_through(knot.state, knot.tdb_days), tdb_days);
}

}  // namespace

Conic conic_through(const StateVector& state, double tdb_days) {
  const auto& [at_m, velocity_m_s] = state;
  const glm::dvec3 sweep = glm::cross(at_m, velocity_m_s);
  const glm::dvec3 pole = glm::normalize(sweep);
  const glm::dvec3 outwards = glm::normalize(at_m);
  const double latus_m = glm::dot(sweep, sweep) / sun_gm_m3_s2;
  const double e_cosine = latus_m / glm::length(at_m) - 1;
  const double e_sine = glm::dot(outwards, velocity_m_s) * std::sqrt(latus_m / sun_gm_m3_s2);
  const double e = std::max(std::hypot(e_cosine, e_sine), 1e-15);
  const double anomaly = std::atan2(e_sine, e_cosine);
  const glm::dvec3 apse = outwards * std::cos(anomaly) - glm::cross(pole, outwards) * std::sin(anomaly);
  const double periapsis_m = latus_m / (1 + e);

  // Kepler's equation in its universal form, in units that make the periapsis distance and GM 1.
  const double barker = 2 * std::tan(anomaly / 2) / std::sqrt(1 + e);
  const double half = barker * std::sqrt(std::abs(1 - e)) / 2;
  const double x = half == 0 ? barker : barker * (e < 1 ? std::atan(half) : std::atanh(half)) / half;
  const double time = x + e * x * x * x * Stumpff((1 - e) * x * x).c3;
  return {.icrf_from_orbit = {apse, glm::cross(pole, apse), pole},
          .periapsis_days = tdb_days - time * periapsis_m * std::sqrt(periapsis_m / sun_gm_m3_s2) / day_s,
          .periapsis_m = periapsis_m,
          .eccentricity = e,
          .gm_m3_s2 = sun_gm_m3_s2};
}

glm::dvec3 barycentre_m(double tdb_days) {
  glm::dvec3 moment{0};
  double total = sun_gm_m3_s2;
  for_each_attractor(tdb_days, [&](const Attractor& planet, const glm::dvec3& planet_m) {
    moment += planet.gm_m3_s2 * planet_m;
    total += planet.gm_m3_s2;
  });
  return moment / total;
}

StateVector blended(const StateVector& first, const StateVector& second, double share) {
  const double weight = glm::smoothstep(0.0, 1.0, share);
  return {glm::mix(first.position_m, second.position_m, weight),
          glm::mix(first.velocity_m_s, second.velocity_m_s, weight)};
}

struct PerturbedOrbit::Memory {
  /// Knots from the epoch in one direction of time.
  struct Branch {
    std::vector<DatedState> knots;
    int steps = 0;
  };

  std::mutex mutex;
  Branch earlier;
  Branch later;
};

PerturbedOrbit::PerturbedOrbit(const Conic& osculating, double epoch_days, const Jets& jets)
    : osculating_(osculating), epoch_days_(epoch_days), jets_(jets), memory_(std::make_shared<Memory>()) {}

StateVector PerturbedOrbit::state(double tdb_days) const {
  /// Bounds the wait. Only what keeps meeting planets takes so many, and by then its path is past knowing.
  constexpr int most_steps = 10'000;
  if (epoch_days_ <= de440_first_days || epoch_days_ >= de440_last_days)
    return astro::state(osculating_, tdb_days);
  const double way = tdb_days < epoch_days_ ? -1 : 1;
  const double end_days = std::clamp(epoch_days_ + way * reach_days, de440_first_days, de440_last_days);

  std::unique_lock lock(memory_->mutex);
  auto& [knots, steps] = way < 0 ? memory_->earlier : memory_->later;
  if (knots.empty()) knots.push_back({epoch_days_, astro::state(osculating_, epoch_days_)});
  while (way * knots.back().tdb_days <= way * tdb_days && knots.back().tdb_days != end_days &&
         steps < most_steps)
    knots.push_back(next_knot(knots.back(), end_days, jets_, steps));
  const auto next = std::ranges::partition_point(
      knots, [&](const Knot& knot) { return way * knot.tdb_days <= way * tdb_days; });
  const Knot from = next[-1];
  if (next == knots.end()) return coasted(from, tdb_days);
  const Knot to = *next;
  lock.unlock();
  return blended(coasted(from, tdb_days), coasted(to, tdb_days),
                 (tdb_days - from.tdb_days) / (to.tdb_days - from.tdb_days));
}

}  // namespace orrery::astro
