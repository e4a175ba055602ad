#include "server/sky/orbit_facts.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "server/sky/wording.hpp"

namespace orrery::sky {

void add_orbit_facts(const astro::StateVector& state, double gm_m3_s2, std::vector<Fact>& facts) {
  const auto& [position_m, velocity_m_s] = state;
  facts.push_back({"Speed now", fmt::format("{} a second", length_in_words(glm::length(velocity_m_s)))});
  if (gm_m3_s2 <= 0) return;
  const glm::dvec3 sweep_m2_s = glm::cross(position_m, velocity_m_s);
  const double eccentricity =
      glm::length(glm::cross(velocity_m_s, sweep_m2_s) / gm_m3_s2 - glm::normalize(position_m));
  const double latus_m = glm::dot(sweep_m2_s, sweep_m2_s) / gm_m3_s2;
  const std::string nearest = length_in_words(latus_m / (1 + eccentricity));
  const std::string furthest = eccentricity < 1 ? length_in_words(latus_m / (1 - eccentricity)) : nearest;
  facts.push_back(
      {"Orbit's size", nearest != furthest
                           ? fmt::format("{} out at the nearest, {} at the furthest", nearest, furthest)
                           : fmt::format("{} out at the nearest", nearest)});
  const char* shape = eccentricity < 0.07  ? "Almost a circle"
                      : eccentricity < 0.5 ? "An oval"
                      : eccentricity < 1   ? "A long oval"
                                           : "Open";
  facts.push_back({"Orbit's shape", fmt::format("{}: eccentricity {:.3f}", shape, eccentricity)});
}

}  // namespace orrery::sky
