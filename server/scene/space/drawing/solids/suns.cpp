#include "server/scene/space/drawing/solids/suns.hpp"

#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/photometry.hpp"

namespace orrery::scene::space {

Sun::Sun(const Canvas& canvas, const Exposure& exposure, const Solid& solid)
    : exposure_(exposure),
      solid_(solid),
      tint_(exposure.tint(solid.centre_m +
                          glm::normalize(-canvas.anchor().centre_m) * solid.view.radius_m * 0.9)),
      filtered_(sun_filter(solid)) {
  if (solid.target.kind == Target::Kind::star) {
    const assets::Star& star = canvas.library.stars[solid.target.index];
    colour_ = star_colour(star.b_minus_v);
    magnitude_ = star.magnitude + 5 * std::log10(solid.distance_m / glm::length(star.position_m));
  } else {
    colour_ = star_colour(sun_b_minus_v);
    magnitude_ = sun_magnitude + 5 * std::log10(solid.distance_m / astro::au_m);
  }

  const double radius_rad = std::atan2(1, solid.view.tangent);
  for (const Solid& cover : canvas.solids) {
    const double cover_rad = std::atan2(1, cover.view.tangent);
    if (cover.distance_m >= solid.distance_m || cover_rad < 0.05 * radius_rad) continue;
    const double left =
        uncovered_share(radius_rad, cover_rad, cover.view.clearance_rad(solid.centre_m) + cover_rad);
    uncovered_ *= left;
    corona_ = std::max(corona_, fade(left, 0.02, 0.001) * fade(cover_rad / radius_rad, 8, 3));
  }
}

void Sun::draw_disc(Canvas& canvas) const {
  const auto radius_px = static_cast<float>(solid_.radius_px);
  const auto at = canvas.camera().project(solid_.centre_m);
  // A filter deepens the colour, as photographs of the Sun have it.
  const glm::vec3 deep =
      glm::max(glm::pow(colour_, glm::vec3(colour_.b < 1 ? 8 : 3)), glm::vec3(0, 0.15F, 0.025F));
  if (at && corona_ > 0) {
    const glm::dvec3 pole = solid_.seen.icrf_from_body[2] * canvas.camera().world_from_eye;
    canvas.add(picture::Glow{*at, radius_px, 0.42F * radius_px + 1.5F, 6.5F * radius_px + 14,
                             glm::vec3(0.95F, 0.97F, 1) * tint_ * corona_, 1,
                             static_cast<float>(std::atan2(pole.x, pole.y))});
  } else if (at && filtered_ > 0 && solid_.view.distance > 1.2) {
    // Away from the middle of the picture a disc is stretched, so the glow starts inside it. In a partial
    // eclipse it would outline the Moon.
    canvas.add(picture::Glow{*at, 0.97F * radius_px, 0.11F * radius_px + 4, 2 * radius_px + 50,
                             glm::sqrt(deep) * tint_ * (0.7F * filtered_ * fade(uncovered_, 0.97, 1))});
  }

  const float disc = fade(radius_px, 0.5, 1.5);
  if (disc == 0) return;
  constexpr double boil_days = 0.25;
  const glm::vec3 dazzling = colour_ * 40.0F;
  const glm::vec3 light = dazzling * glm::pow(deep * 1.9F / dazzling, glm::vec3(filtered_));
  // The eye adapts to a setting Sun, which keeps its colour and only half its dimming.
  const glm::vec3 reddened = tint_ * tint_ / std::max({tint_.r, tint_.g, tint_.b, 1e-3F});
  // Giants have few, huge cells.
  const double solar_radii =
      solid_.target.kind == Target::Kind::star ? solid_.view.radius_m / astro::sun_radius_m : 1;
  canvas.add(
      picture::StarDisc{.view = solid_.view,
                        .light = light * reddened * exposure_.gain,
                        .cells = static_cast<float>(std::clamp(55 * std::pow(solar_radii, -0.35), 5.0, 70.0)),
                        .phase = static_cast<float>(glm::fract(canvas.sight.time.tdb_days / boil_days)),
                        .opacity = disc});
}

void Sun::draw_glare(Canvas& canvas) const {
  const auto at = canvas.on_screen(solid_.centre_m, 400);
  const double excess = exposure_.star_limit_mag - magnitude_;
  if (!at || uncovered_ <= 0 || excess <= 0) return;
  const auto radius_px = static_cast<float>(solid_.radius_px);
  const glm::vec3 colour = colour_ * tint_ * static_cast<float>(std::pow(uncovered_, 0.3));
  if (const float point = fade(radius_px, 5, 1); point > 0) {
    canvas.add(picture::Sprites{{point_of_light(*at, excess, colour * point)}});
  }
  // From the brightest that a point can be, at about -5, to the Sun from the Earth.
  const auto dazzle = static_cast<float>(glm::clamp((-5 - magnitude_) / 22, 0.0, 1.1));
  const float strength = std::min(dazzle * 3, 1.0F) * (1 - filtered_);
  if (strength <= 0) return;
  const float falloff = 2 + 22 * dazzle * dazzle * static_cast<float>(std::sqrt(uncovered_));
  canvas.add(picture::Glow{*at, radius_px * fade(uncovered_, 0.9, 1), falloff, radius_px + 14 * falloff,
                           colour * (1.25F * strength)});
}

}  // namespace orrery::scene::space
