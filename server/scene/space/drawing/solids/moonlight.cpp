#include "server/scene/space/drawing/solids/moonlight.hpp"

#include <algorithm>
#include <cmath>

#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/shadows.hpp"

namespace orrery::scene::space {
namespace {

bool is_in_anchors_sky(const Canvas& canvas, const Solid& solid) {
  const Solid& anchor = canvas.anchor();
  if (solid.is_sun() || anchor.is_sun() || !anchor.target.body() || &solid == &anchor) return false;
  const int parent = canvas.library.bodies[solid.target.index].parent;
  const int planet = canvas.library.bodies[anchor.target.index].parent;
  return parent == anchor.target.index || (planet > 0 && (solid.target.index == planet || parent == planet));
}

float mean_sunlit_share(const Canvas& canvas, const Solid& solid) {
  const std::vector<picture::Shadow> shadows = shadows_on(canvas, solid.target.index);
  if (shadows.empty()) return 1;
  const glm::dvec3 to_sun = sun_direction(canvas, solid);
  const glm::dvec3 first = 0.7 * across(to_sun, {0, 0, 1});
  const glm::dvec3 second = glm::cross(to_sun, first);
  double sum = 0;
  for (const glm::dvec3& point : {first, -first, second, -second})
    sum += sunlit_share(shadows, point, to_sun);
  return static_cast<float>(sum / 4);
}

}  // namespace

float nearness_to_ground(const Canvas& canvas) {
  return fade(canvas.anchor().view.distance, 2, 1.2) * static_cast<float>(std::pow(canvas.view.scale, 16));
}

Moonlight::Moonlight(const Canvas& canvas, const Exposure& exposure, const Solid& solid)
    : canvas_(canvas), exposure_(exposure), solid_(solid) {
  if (!is_in_anchors_sky(canvas, solid)) return;
  // The eye sees a shape in what is more than about 5′ across.
  presence_ = nearness_to_ground(canvas) * fade(1 / solid.view.tangent, 5e-4, 1e-3);
  if (presence_ == 0) return;
  if (exposure.air != nullptr) night_ = fade(exposure.air->sky_level(), 0.3, 0.01);
  phase_ = static_cast<float>(
      0.5 - 0.5 * glm::dot(glm::normalize(canvas.body(0).centre_m - solid.centre_m), solid.centre_m) /
                solid.distance_m);
  sunlit_ = mean_sunlit_share(canvas, solid);
  tint_ = exposure.tint(solid.limb_m(-canvas.anchor().centre_m));
}

float Moonlight::gain() const {
  if (presence_ == 0) return 1;
  constexpr double moon_albedo = 0.12;
  // A crescent is lit at a slant. A small disc burns out, and a large one keeps its markings.
  const float slant = 1 + 2.2F * (1 - phase_) * (1 - phase_);
  const float burn = (1.9F + 2.4F * fade(solid_.radius_px, 70, 8)) / std::sqrt(std::max(sunlit_, 0.15F));
  const auto darkness = static_cast<float>(
      std::min(moon_albedo / canvas_.library.bodies[solid_.target.index].geometric_albedo, 1.0));
  // Low down it keeps its colour, and little of its dimming.
  const float dimming = std::pow(std::max({tint_.r, tint_.g, tint_.b, 0.05F}), 1.6F);
  const float brightened = glm::mix(1.0F, glm::mix(1.0F, slant * burn, darkness) / dimming, night_);
  // Next to the Sun, relief would only speckle its limb.
  return glm::mix(1.0F, brightened * fade(phase_, 1e-4, 1e-3), presence_);
}

float Moonlight::dazzle() const {
  if (presence_ == 0) return 0;
  const double off_axis_rad = angle_between(solid_.sightline_m, canvas_.camera().forward());
  const double outside_px = (off_axis_rad - canvas_.half_diagonal_rad) * canvas_.camera().focal;
  return presence_ * night_ * fade(phase_ * sunlit_, 0.004, 0.03) * canvas_.in_the_clear(solid_) *
         static_cast<float>(1 - glm::smoothstep(-40.0, 30.0, outside_px));
}

void Moonlight::draw(Canvas& canvas, double magnitude) const {
  constexpr float least_radius_px = 4.4F;
  constexpr float least_width_px = 1.6F;
  const auto at = canvas.on_screen(solid_.sightline_m, 200);
  if (presence_ == 0 || !at) return;
  const auto true_px = static_cast<float>(solid_.radius_px);
  const float radius = std::pow(std::pow(true_px, 4.0F) + std::pow(least_radius_px, 4.0F), 0.25F);
  const glm::vec2 sunwards =
      canvas.screen_direction(solid_.sightline_m, canvas.body(0).centre_m - solid_.centre_m);
  const glm::vec3 own = canvas.library.bodies[solid_.target.index].colour;
  const glm::vec3 colour = own / std::max({own.r, own.g, own.b, 0.01F}) * tint_ /
                           std::pow(std::max({tint_.r, tint_.g, tint_.b, 0.05F}), 0.8F);
  const float clear = canvas.in_the_clear(solid_);
  const float seen = presence_ * fade(phase_, 0.002, 0.02) * std::sqrt(std::min(exposure_.gain, 1.0F)) *
                     static_cast<float>(glm::smoothstep(0.0, 4.0, exposure_.star_limit_mag - magnitude));

  // An eclipse is left to the globe for as long as that has the pixels.
  const float shown =
      seen * fade(true_px, 10, 5) * std::max(fade(sunlit_, 0.6, 0.98), fade(true_px, 2.5, 1.5));
  if (shown > 0 && clear > 0) {
    const bool reddens =
        canvas.library.bodies[canvas.library.bodies[solid_.target.index].parent].atmosphere.has_value();
    const glm::vec3 in_umbra = reddens ? glm::vec3(0.4F, 0.15F, 0.07F) : glm::vec3(0);
    canvas.add(picture::Phase{.at = *at,
                              .radius = radius,
                              .sunwards = sunwards,
                              .terminator = std::min(1 - 2 * phase_, 1 - least_width_px / radius),
                              .colour = colour * glm::mix(in_umbra, glm::vec3(1), std::sqrt(sunlit_)) *
                                        (shown * glm::mix(0.45F, 1.3F, night_))});
  }
  const float glare = seen * night_ * clear * sunlit_ * fade(true_px, 60, 12) * (0.22F + 0.3F * phase_);
  if (glare > 0) {
    canvas.add(picture::Glow{glm::vec2(*at) + sunwards * (0.8F * radius * (1 - phase_)), radius * phase_,
                             4 + 0.7F * radius, 40 + 3 * radius, colour * glare});
  }
}

}  // namespace orrery::scene::space
