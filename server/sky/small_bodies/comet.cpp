#include "server/sky/small_bodies/comet.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "server/assets/small_bodies/catalogue.hpp"
#include "server/astro/units.hpp"

namespace orrery::sky {
namespace {

/// A nucleus 4 km wide makes an ordinary comet, and its light goes with its area.
CometLaw law_by_size(double radius_m) { return {std::clamp(9 - 5 * std::log10(radius_m / 2e3), 0.0, 16.0)}; }

}  // namespace

double CometLaw::own_magnitude(double from_sun_m) const {
  // Dust boils away close to the Sun, so the light stops rising.
  return at_one_au_mag + slope * std::log10(std::max(from_sun_m / astro::au_m, 0.04));
}

double CometLaw::magnitude(double from_sun_m, double from_eye_m) const {
  return own_magnitude(from_sun_m) + 5 * std::log10(from_eye_m / astro::au_m);
}

std::optional<CometLaw> comet_law(const assets::SmallBody& body) {
  if (body.type != assets::SmallBody::Type::comet) return std::nullopt;
  if (body.magnitude) return CometLaw{*body.magnitude, body.slope.value_or(10)};
  return body.radii_m ? law_by_size(body.radii_m->x) : CometLaw{};
}

std::optional<CometLaw> comet_law(const assets::Library& library, int body) {
  const assets::Body& own = library.bodies[body];
  if (own.type != assets::BodyType::comet || own.parent != 0) return std::nullopt;
  const assets::SmallBody* twin = library.derived<assets::SmallBodies>().twin_of(body);
  return (twin != nullptr ? comet_law(*twin) : std::nullopt).value_or(law_by_size(own.radii_m.x));
}

Comet::Comet(const CometLaw& law, const astro::StateVector& state)
    : state(state), own_magnitude(law.own_magnitude(glm::length(state.position_m))) {
  constexpr double solar_wind_m_s = 4e5;
  // Andreas Kammerer's fits to visual estimates of comas and tails.
  const double r_au = glm::length(state.position_m) / astro::au_m;
  const double m = std::max(own_magnitude, -1.0);
  const auto room = [&](double rate) { return 1 - std::pow(10, -rate * r_au); };
  coma_m = 1e6 * std::pow(10, 3.25 - m * (0.07 + 0.0033 * m)) * room(1) * room(2);
  tail_m = 1e9 * std::pow(10, 2.1 - m * (0.19 + 0.0075 * m)) * room(2) * room(4) *
           (1 - glm::smoothstep(2.0, 9.0, r_au));
  downwind = glm::normalize(glm::normalize(state.position_m) * solar_wind_m_s - state.velocity_m_s);
}

std::optional<Vantage> Comet::vantage(const Target& self) const {
  if (!is_active()) return std::nullopt;
  // Face on to its orbit, where the dust fans out.
  const glm::dvec3 pole = glm::normalize(glm::cross(state.position_m, state.velocity_m_s));
  const double half_m = std::max(0.24 * tail_m, 2 * coma_m);
  return Vantage{self, downwind * (0.6 * half_m), pole, 0.55 * downwind + glm::cross(downwind, pole), half_m};
}

glm::dvec3 Comet::dust_m(double age_s, double beta) const {
  const astro::StateVector start = astro::state(astro::conic_through(state, 0), -age_s / astro::day_s);
  // Under a weaker Sun it takes the path of a faster body, more slowly.
  const double slowing = std::sqrt(1 - beta);
  const astro::Conic path = astro::conic_through({start.position_m, start.velocity_m_s / slowing}, 0);
  return astro::state(path, age_s * slowing / astro::day_s).position_m - state.position_m;
}

}  // namespace orrery::sky
