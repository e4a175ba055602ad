#include "server/sky/scale.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "server/astro/units.hpp"
#include "server/sky/crowd.hpp"

namespace orrery::sky {
namespace {

using astro::au_m;

bool has_own_circle(const assets::Body& body) {
  return body.parent == 0 && std::holds_alternative<astro::Theory>(body.orbit);
}

/// Sizes stay large for more of the slider than distances do, or the planets would vanish at once.
double size_weight(double scale) { return 1 - std::pow(scale, 4); }

/// 1, or less where so many children would not fit round a schematic parent.
double room_among(const assets::Body& parent) {
  return std::min(static_cast<double>(uncrowded_children) / static_cast<double>(parent.children.size()), 1.0);
}

}  // namespace

RealityScale::RealityScale(const assets::Library& library, double scale) : library_(library), scale_(scale) {
  if (is_true()) return;
  for (const assets::Body& body : library.bodies) {
    if (has_own_circle(body)) planet_distances_m_.push_back(body.mean_distance_m);
  }
  std::ranges::sort(planet_distances_m_);
}

double RealityScale::schematic_radius_m(int index) const {
  const assets::Body& body = library_.bodies[index];
  if (body.parent < 0) return 1.05 * au_m;
  const double earths = body.radii_m.x / 6.378e6;
  if (has_own_circle(body)) return 0.33 * au_m * std::pow(earths, 0.15);
  return 0.08 * au_m * std::pow(earths, 0.25) * std::sqrt(room_among(library_.bodies[body.parent]));
}

glm::dvec3 RealityScale::radii_m(int body) const {
  const glm::dvec3& radii = library_.bodies[body].radii_m;
  return is_true() ? radii : radii * std::pow(schematic_radius_m(body) / radii.x, size_weight(scale_));
}

double RealityScale::schematic_distance_m(double true_m) const {
  if (planet_distances_m_.size() < 2) return true_m;
  const auto outer = std::clamp(std::ranges::lower_bound(planet_distances_m_, true_m),
                                planet_distances_m_.begin() + 1, planet_distances_m_.end() - 1);
  const double between = std::log(true_m / outer[-1]) / std::log(outer[0] / outer[-1]);
  const auto inner_circle = static_cast<double>(outer - planet_distances_m_.begin() + 1);
  return std::clamp(inner_circle + between, 1.3, 12.0) * au_m;
}

glm::dvec3 RealityScale::on_circle_m(double schematic_m, const glm::dvec3& true_m) const {
  return is_true() ? true_m : true_m * std::pow(schematic_m / glm::length(true_m), 1 - scale_);
}

glm::dvec3 RealityScale::from_parent_m(int index, const glm::dvec3& true_m) const {
  if (is_true()) return true_m;
  const assets::Body& body = library_.bodies[index];
  if (body.parent == 0) {
    return on_circle_m(
        schematic_distance_m(has_own_circle(body) ? body.mean_distance_m : glm::length(true_m)), true_m);
  }
  const assets::Body& parent = library_.bodies[body.parent];
  const auto rank = static_cast<double>(std::ranges::find(parent.children, index) - parent.children.begin());
  const double clear = parent.rings ? parent.rings->outer_m / parent.radii_m.x - 0.35 : 1;
  const double schematic_m =
      schematic_radius_m(body.parent) * (clear + 0.5 + 0.13 * rank * room_among(parent));
  return true_m * std::pow(schematic_m / glm::length(true_m), size_weight(scale_));
}

}  // namespace orrery::sky
