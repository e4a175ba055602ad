#include "server/scene/space/drawing/sky/spiral.hpp"

#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include "server/scene/space/drawing/noise.hpp"
#include "server/sky/galaxy.hpp"

namespace orrery::scene::space::spiral {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;
constexpr auto kpc = static_cast<float>(1000 * astro::parsec_m / sky::galaxy::radius_m);

/// Four trailing arms with a pitch of 12.4 degrees. The two major ones cross the line from the centre to the
/// Sun at 5 kpc (Scutum-Centaurus) and 10 kpc (Perseus).
float major_arm_rad(float radius) {
  return half_turn + std::log(std::max(radius, 0.01F) / (5 * kpc)) / 0.2199F;
}

float bell(float sigmas) { return std::exp(-0.5F * sigmas * sigmas); }

struct Clouds {
  Noise warp{64, 11};
  Noise clumps{128, 12};
  Noise dust{128, 13};
};

/// Linear light, and the dust's opacity.
glm::vec4 face_at(const glm::vec2& point, const Clouds& clouds) {
  const float radius = glm::length(point);
  if (radius >= 1) return glm::vec4(0);
  const glm::vec2 place = point + 1.0F;
  const float angle = std::atan2(point.y, point.x);
  const float from_arm = angle - major_arm_rad(radius) + 0.55F * clouds.warp.octaves(place * 5.0F, 3, 0.55F);
  // The clumps are sheared along the arms, as rotation shears them.
  const float twist = -1.3F * std::log(radius + 0.05F);
  const glm::vec2 sheared = radius * glm::vec2(std::cos(angle + twist), std::sin(angle + twist)) + 1.0F;
  const float clumps = clouds.clumps.octaves(sheared * 15.0F, 4, 0.72F);
  const float wisps = clouds.dust.octaves(sheared * 17.0F, 4, 0.7F);

  const float arms_begin = glm::smoothstep(2.2F * kpc, 4.2F * kpc, radius);
  const float rim = glm::smoothstep(1.0F, 0.62F, radius);
  // The Sun lies on the inner edge of the short Orion spur.
  const float spur =
      0.5F *
      bell((radius - 8.4F * kpc * std::exp(0.2F * std::remainder(angle - half_turn, 2 * half_turn))) /
           (0.3F * kpc)) *
      bell(std::remainder(angle - half_turn, 2 * half_turn) / 0.35F);
  const float arms = (arm_strength(from_arm) + spur) * arms_begin;
  const glm::vec2 bar_axis{-0.891F, 0.454F};
  const float bar = bell(glm::dot(point, bar_axis) / (2.1F * kpc)) *
                    bell((point.x * bar_axis.y - point.y * bar_axis.x) / (0.7F * kpc));

  const float old_stars = 0.55F * std::exp(-radius / (3.0F * kpc)) * (0.6F + 0.7F * arms);
  const float young_stars =
      0.55F * std::exp(-radius / (6.0F * kpc)) * (arms + 0.05F * arms_begin) * std::exp(1.5F * clumps);
  const float nebulae = 0.5F * arms *
                        glm::smoothstep(0.36F, 0.62F, clouds.clumps.at(place * 58.0F) + 0.25F * clumps) *
                        std::exp(-radius / (8.0F * kpc));
  const float lanes = arm_strength(from_arm - 0.24F);
  const float dust = glm::clamp((0.85F * lanes * lanes + 0.16F) * std::exp(2.2F * wisps), 0.0F, 2.0F) *
                     glm::smoothstep(0.8F * kpc, 3.2F * kpc, radius) * glm::smoothstep(0.95F, 0.3F, radius);
  const glm::vec3 light = glm::vec3(1, 0.8F, 0.58F) * (old_stars + 0.42F * bar) +
                          glm::vec3(0.42F, 0.62F, 1) * young_stars + glm::vec3(1, 0.3F, 0.45F) * nebulae;
  return {light * glm::exp(-dust * glm::vec3(0.85F, 1.1F, 1.4F)) * rim * rim, std::min(dust, 1.0F) * rim};
}

}  // namespace

float arm_strength(float from_arm_rad) {
  const float nearest = std::abs(std::remainder(from_arm_rad, half_turn));
  return bell(nearest / 0.36F) + 0.55F * bell((half_turn / 2 - nearest) / 0.27F);
}

picture::Image face() {
  constexpr int side = 768;
  const Clouds clouds;
  picture::Image image{side, side, 4, {}};
  image.bytes.reserve(image.offset(0, side));
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const glm::vec4 texel = face_at((glm::vec2(x, y) + 0.5F) * (2.0F / side) - 1.0F, clouds);
      const glm::vec4 bytes = glm::min(glm::vec4(glm::sqrt(glm::vec3(texel)), texel.a), 1.0F) * 255.0F + 0.5F;
      for (int channel = 0; channel < 4; ++channel)
        image.bytes.push_back(static_cast<std::uint8_t>(bytes[channel]));
    }
  }
  return image;
}

std::vector<Particle> particles() {
  constexpr std::size_t count = 24'000;
  std::minstd_rand random(7);  // NOLINT(cert-msc51-cpp): the same galaxy every time
  std::vector<Particle> all;
  while (all.size() < count) {
    // An exponential disc: the sum of two exponentials has its distribution of radii.
    const float radius = -4.2F * kpc * std::log((uniform(random) + 1e-5F) * (uniform(random) + 1e-5F));
    const float angle = 2 * half_turn * uniform(random);
    const float spread = uniform(random) + uniform(random) + uniform(random) - 1.5F;
    const float light = std::pow(uniform(random), 4.0F);
    if (radius < 0.01F || radius > 0.98F) continue;
    const float thickness = kpc * (0.3F + 1.1F * bell(radius / (1.5F * kpc)));
    all.push_back({radius, angle, spread * thickness,
                   (0.22F + 0.78F * light) * glm::smoothstep(1.05F, 0.6F, radius), major_arm_rad(radius)});
  }
  return all;
}

}  // namespace orrery::scene::space::spiral
