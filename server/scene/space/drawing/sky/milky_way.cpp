#include "server/scene/space/drawing/sky/milky_way.hpp"

#include <cmath>

#include "server/sky/galaxy.hpp"

namespace orrery::scene::space {

namespace {

/// The photograph is far more colourful than the eye finds the sky, and its black is not quite black.
picture::Image muted(picture::Image map) {
  for (std::size_t texel = 0; texel < map.bytes.size(); texel += 4) {
    const glm::vec3 colour{map.bytes[texel], map.bytes[texel + 1], map.bytes[texel + 2]};
    const float grey = glm::dot(colour, glm::vec3(0.3F, 0.45F, 0.25F));
    const glm::vec3 shown =
        glm::mix(glm::vec3(0.97F, 0.98F, 1.08F) * grey, colour, 0.42F) * (grey / (grey + 6));
    for (int channel = 0; channel < 3; ++channel) {
      map.bytes[texel + channel] = static_cast<std::uint8_t>(std::min(shown[channel] + 0.5F, 255.0F));
    }
  }
  return map;
}

}  // namespace

MilkyWay::MilkyWay(const assets::Library& library)
    : band_(std::make_shared<const picture::TextureSource>(
          picture::TextureSource{[file = library.milky_way] { return muted(assets::read_image(file, 4)); }})),
      face_(std::make_shared<const picture::TextureSource>(picture::TextureSource{spiral::face})),
      particles_(spiral::particles()) {}

void MilkyWay::draw(Canvas& canvas, const Exposure& exposure) const {
  const double travelled_ly = glm::length(canvas.origin_m()) / astro::light_year_m;
  const float gain = std::sqrt(exposure.gain) * exposure.darkness;
  // A telescope's field would show only the map's blur.
  const float band = gain * fade(travelled_ly, 5000, 500) * fade(canvas.view.fov_rad / astro::degree, 2, 25);
  if (band > 0) {
    // It steps back behind a body that fills the picture.
    const float beside_body = fade(canvas.anchor().radius_px / canvas.picture.viewport.height, 0.05, 0.3) *
                              fade(canvas.anchor().view.distance - 1, 0.01, 0.2);
    picture::SkyMap map{
        band_,
        band * glm::mix(0.85F, 0.5F, std::max(beside_body, 1 - static_cast<float>(canvas.view.scale))),
        {}};
    if (travelled_ly < 400 && (exposure.air == nullptr || exposure.air->immersion() == 0))
      canvas.picture.milky_way = map.brightness;
    for (const Solid* solid : canvas.occluders) map.covers.push_back(solid->view);
    canvas.add(std::move(map));
  }

  const float outside = fade(travelled_ly, 400, 9000);
  if (outside * gain <= 0) return;
  const glm::dvec3 centre_m = canvas.origin_m() + sky::galaxy::centre_m();
  const glm::dmat3 disc_from_world = glm::transpose(astro::icrf_from_galactic());
  // From inside, every ray is long, so the exposure is short. It is shorter still beside the black hole or a
  // nebula, where the disc's picture would be a smear.
  const auto cloud_m = circled_cloud_m(canvas.library, canvas.view);
  const double cloud_ly = cloud_m ? glm::distance(*cloud_m, canvas.view.offset_m) / astro::light_year_m : 1e9;
  const float shortened = fade(glm::length(centre_m) / astro::light_year_m, 50, 6000) *
                          glm::mix(0.06F, 1.0F, fade(cloud_ly, 300, 5000));
  const float brightness =
      gain * gain * outside * glm::mix(0.15F, 1.7F, fade(travelled_ly, 3000, 60'000)) * shortened;
  if (brightness <= 0) return;
  canvas.add(picture::GalaxyGlow{face_, disc_from_world, disc_from_world * -centre_m / sky::galaxy::radius_m,
                                 brightness});
  const double radius_px = sky::galaxy::radius_m / glm::length(centre_m) * canvas.camera().focal;
  draw_particles(canvas, centre_m, gain * outside * shortened * fade(radius_px, 30, 700));
}

void MilkyWay::draw_particles(Canvas& canvas, const glm::dvec3& centre_m, float brightness) const {
  constexpr double sun_radius = sky::galaxy::sun_distance_m / sky::galaxy::radius_m;
  const glm::dmat3 world_from_disc = astro::icrf_from_galactic() * sky::galaxy::radius_m;
  const double turned_rad = 2 * astro::pi * canvas.view.time.tdb_days / sky::galaxy::shown_period_days;
  picture::Sprites sprites;
  for (const spiral::Particle& particle : particles_) {
    // All go at about one speed, clockwise from the north, so the inner ones overtake. The arms are a wave
    // that stays put, and lights the particles that pass through it.
    const auto angle =
        static_cast<float>(particle.angle_rad - turned_rad * sun_radius / std::max(particle.radius, 0.1F));
    const glm::dvec3 point_m =
        centre_m + world_from_disc * glm::dvec3(particle.radius * std::cos(angle),
                                                particle.radius * std::sin(angle), particle.height);
    const auto at = canvas.on_screen(point_m);
    if (!at) continue;
    const float in_disc = glm::smoothstep(0.08F, 0.25F, particle.radius);
    const float young = spiral::arm_strength(angle - particle.arm_phase_rad) * in_disc;
    const float light = brightness * particle.light * (0.2F + 0.8F * young);
    if (light < (canvas.still() ? 0.02F : 0.07F)) continue;
    const glm::vec3 colour =
        glm::mix(glm::vec3(1, 0.86F, 0.68F), glm::vec3(0.7F, 0.82F, 1), std::min(1.6F * young, 1.0F));
    sprites.sprites.push_back({.at = *at, .sigma = 0.6F + 0.2F * light, .peak = colour * light});
  }
  canvas.add(std::move(sprites));
}

}  // namespace orrery::scene::space
