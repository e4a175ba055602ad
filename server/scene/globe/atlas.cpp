#include "server/scene/globe/atlas.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "protocol/error.hpp"
#include "render/picture/mollweide_rows.hpp"

namespace orrery::scene::globe {
namespace {

using Alpha = picture::Surface::Alpha;

/// Calls `combine(alpha, value)` for each pixel of `rows`, with the first channel of an equirectangular map.
template <typename Combine>
void pack_alpha(picture::Image& rows, const std::filesystem::path& file, int channels, Combine combine) {
  if (file.empty()) return;
  const picture::Image layer = picture::rows_of_equirectangular(
      resized(assets::read_image(file, channels), rows.width, rows.height), rows.height);
  for (std::size_t pixel = 0; pixel < rows.bytes.size() / 4; ++pixel) {
    std::uint8_t& alpha = rows.bytes[pixel * 4 + 3];
    alpha = static_cast<std::uint8_t>(combine(alpha, layer.bytes[pixel * channels]));
  }
}

picture::Image rows_of(const assets::Maps& maps, Alpha alpha) {
  const bool is_mollweide = !maps.mollweide.empty();
  picture::Image rows = assets::read_image(is_mollweide ? maps.mollweide : maps.colour, 4);
  rows =
      is_mollweide ? picture::rows_of_mollweide(rows) : picture::rows_of_equirectangular(rows, rows.height);
  if (alpha == Alpha::east_slope) pack_alpha(rows, maps.normals, 4, [](int, int east) { return east; });
  if (alpha != Alpha::water_and_lights) return rows;
  for (std::size_t byte = 3; byte < rows.bytes.size(); byte += 4) rows.bytes[byte] = 128;
  pack_alpha(rows, maps.water, 1, [](int, int water) { return 128 - (water + 1) / 2; });
  pack_alpha(rows, maps.lights, 1,
             [](int ground, int light) { return light > 40 || ground > 120 ? 128 + light / 2 : ground; });
  return rows;
}

/// The hue of what the air scatters and does not absorb again, fainter for thin air.
glm::vec3 air_glow(const assets::Atmosphere& air) {
  const glm::dvec3 molecules = air.rayleigh_scattering * air.rayleigh_scale_height_m;
  const glm::dvec3 dust = glm::max(air.haze_scattering - air.haze_absorption, 0.0) * air.haze_scale_height_m;
  const glm::dvec3 depth = 3.5 * molecules + 1.3 * dust;
  return depth / std::max({depth.r, depth.g, depth.b, 1.0});
}

Planet planet_of(const assets::Body& body) {
  const assets::Maps& maps = body.maps;
  Planet planet{.body = &body};
  if (!maps.normals.empty()) planet.alpha = Alpha::east_slope;
  if (!maps.water.empty() || !maps.lights.empty()) planet.alpha = Alpha::water_and_lights;
  planet.map = std::make_shared<const picture::TextureSource>(
      picture::TextureSource{[maps, alpha = planet.alpha] { return rows_of(maps, alpha); }});
  if (body.atmosphere) planet.air = air_glow(*body.atmosphere);
  return planet;
}

}  // namespace

Atlas::Atlas(std::shared_ptr<const assets::Library> library)
    : library_(std::move(library)), font_(std::make_shared<const picture::Font>(library_->font)) {
  for (const assets::Body& body : library_->bodies) {
    const bool has_map = !body.maps.mollweide.empty() || !body.maps.colour.empty();
    if (has_map && body.parent >= 0) planets_.push_back(planet_of(body));
  }
}

const Planet& Atlas::planet(std::string_view slug) const {
  const auto found =
      std::ranges::find_if(planets_, [&](const Planet& one) { return one.body->slug == slug; });
  if (found != planets_.end()) return *found;
  throw protocol::Error("unknown_target",
                        fmt::format("The globe has no map of \"{}\". Try earth, mars or moon.", slug));
}

picture::GlobePoint Atlas::sun_over(const Planet& planet, double utc_days) const {
  const astro::Instant time = astro::Instant::from_utc(utc_days);
  glm::dvec3 to_sun_m{0};
  for (const assets::Body* body = planet.body; body->parent >= 0; body = &library_->bodies[body->parent]) {
    to_sun_m -= astro::position_m(body->orbit, time.tdb_days);
  }
  return picture::GlobePoint::towards(to_sun_m * astro::icrf_from_body(planet.body->rotation, time));
}

double Atlas::tilt_rad(const Planet& planet, double utc_days) const {
  const astro::Instant time = astro::Instant::from_utc(utc_days);
  const assets::Body* round_sun = planet.body;
  while (round_sun->parent > 0) round_sun = &library_->bodies[round_sun->parent];
  const astro::StateVector orbit = astro::state(round_sun->orbit, time.tdb_days);
  const glm::dvec3 normal = glm::cross(orbit.position_m, orbit.velocity_m_s);
  const glm::dvec3 pole = astro::icrf_from_body(planet.body->rotation, time)[2];
  return std::atan2(glm::length(glm::cross(normal, pole)), std::abs(glm::dot(normal, pole)));
}

}  // namespace orrery::scene::globe
