#include "server/sky/lens.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "server/astro/units.hpp"

namespace orrery::sky {
namespace {

/// The upright plane that holds a direction.
struct VerticalPlane {
  glm::dvec3 up;
  glm::dvec3 level;
  double altitude_rad;

  VerticalPlane(const glm::dvec3& up, const glm::dvec3& direction) : up(up) {
    const glm::dvec3 side = glm::cross(up, direction);
    const double out = glm::length(side);
    altitude_rad = std::atan2(glm::dot(direction, up), out);
    const glm::dvec3 any = std::abs(up.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    level = glm::normalize(glm::cross(out > 0 ? side : any, up));
  }

  glm::dvec3 at(double rad) const { return level * std::cos(rad) + up * std::sin(rad); }
};

/// Against the Earth's. Gases bend light about as they scatter it, and a grazing ray is bent by the root of
/// the radius over the scale height.
double bending_strength(const assets::Body& body) {
  constexpr double earth_scattering = 13.1e-6;
  constexpr double earth_scale_heights = 6378.137 / 8;
  // Thicker air would fold the sky over.
  constexpr double strongest = 3;
  const assets::Atmosphere& air = *body.atmosphere;
  return std::min(air.rayleigh_scattering.g / earth_scattering *
                      std::sqrt(body.radii_m.x / air.rayleigh_scale_height_m / earth_scale_heights),
                  strongest);
}

}  // namespace

Lens::Lens(const assets::Body& body, const glm::dvec3& up, double height_m) : up_(up) {
  const assets::Atmosphere& air = *body.atmosphere;
  height_m = std::max(height_m, 0.0);
  if (height_m >= air.height_m) return;
  const double at_top = std::exp(-air.height_m / air.rayleigh_scale_height_m);
  const double density = (std::exp(-height_m / air.rayleigh_scale_height_m) - at_top) / (1 - at_top);
  refraction_ = {bending_strength(body) * density, std::acos(1 / (1 + height_m / body.radii_m.x))};
  const double lowest_rad = -astro::degree - refraction_.dip_rad;
  most_rad_ = refraction_.seen_altitude_rad(lowest_rad) - lowest_rad;
}

glm::dvec3 Lens::lifted(const glm::dvec3& actual) const {
  const VerticalPlane plane(up_, actual);
  return plane.at(refraction_.seen_altitude_rad(plane.altitude_rad)) * glm::length(actual);
}

glm::dvec3 Lens::actual(const glm::dvec3& seen) const {
  if (!bends()) return seen;
  const VerticalPlane plane(up_, seen);
  return plane.at(refraction_.true_altitude_rad(plane.altitude_rad)) * glm::length(seen);
}

glm::dmat3 Lens::seen_from_actual(const glm::dvec3& centre, double radius_rad, const glm::dvec3& ahead,
                                  double field_rad) const {
  if (!bends()) return glm::dmat3(1);
  const VerticalPlane plane(up_, centre);
  const double ahead_rad = VerticalPlane(up_, ahead).altitude_rad;
  const auto on_disc = [&](double rad) {
    return std::clamp(rad, plane.altitude_rad - radius_rad, plane.altitude_rad + radius_rad);
  };
  const double middle_rad = (on_disc(ahead_rad - field_rad) + on_disc(ahead_rad + field_rad)) / 2;
  // It is exact at two heights. At these the limb strays least: under 2″ for the setting Sun.
  const double half_rad = std::max(0.866 * (on_disc(ahead_rad + field_rad) - middle_rad), 1e-7);
  const double low_rad = refraction_.seen_altitude_rad(middle_rad - half_rad);
  const double high_rad = refraction_.seen_altitude_rad(middle_rad + half_rad);
  const double seen_rad = (low_rad + high_rad) / 2;
  const double height = std::tan((high_rad - low_rad) / 2) / std::tan(half_rad);
  // Azimuths stay as they are, and draw together towards the zenith.
  const double width = std::cos(middle_rad) > 0.01 ? std::cos(seen_rad) / std::cos(middle_rad) : height;
  const glm::dvec3 side = glm::cross(plane.level, up_);
  return glm::dmat3(plane.at(seen_rad), plane.at(seen_rad + astro::pi / 2) * height, side * width) *
         glm::transpose(glm::dmat3(plane.at(middle_rad), plane.at(middle_rad + astro::pi / 2), side));
}

}  // namespace orrery::sky
