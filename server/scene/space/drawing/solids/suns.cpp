#include "server/scene/space/drawing/solids/suns.hpp"

#include <cmath>

#include <glm/matrix.hpp>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/photometry.hpp"

namespace orrery::scene::space {

namespace {

/// A cover's size against the Sun's, as a share of what their mean radii give. Light still comes from 300 km
/// above the Sun's nominal radius, and through valleys 750 m below the Moon's, as NASA's eclipse tables have
/// it.
constexpr double effective_cover = (695'700.0 / 696'000) * (1736.65 / 1737.4);

}  // namespace

Sun::Sun(const Canvas& canvas, const Exposure& exposure, const Solid& solid)
    : exposure_(exposure),
      solid_(solid),
      tint_(exposure.tint(glm::mix(solid.sightline_m, solid.limb_m(-canvas.anchor().centre_m), 0.9))),
      filtered_(sun_filter(solid)) {
  if (solid.target.star()) {
    const assets::Star& star = canvas.library.stars[solid.target.index];
    colour_ = black_body_colour(star.temperature_k);
    magnitude_ = star.magnitude + 5 * std::log10(solid.distance_m / glm::length(star.position_m));
  } else {
    colour_ = black_body_colour(sun_effective_k);
    magnitude_ = sun_magnitude + 5 * std::log10(solid.distance_m / astro::au_m);
  }

  const double radius_rad = std::atan2(1, solid.view.tangent);
  for (const Solid* cover : canvas.solids) {
    const double cover_rad = std::atan2(1, cover->view.tangent);
    if (cover->depth_m >= solid.depth_m || cover_rad < 0.05 * radius_rad) continue;
    // The lens lifts and flattens the Sun against the ground, but alike with everything else.
    const bool is_ground = cover == &canvas.anchor();
    const double sun_rad = radius_rad * (is_ground ? glm::determinant(solid.lensing) : 1);
    const double apart_rad =
        cover_rad +
        canvas.clearance_rad(*cover, is_ground ? solid.sightline_m : cover->lensing * solid.centre_m);
    const double edge_rad = cover_rad - (1 - effective_cover) * std::min(cover_rad, sun_rad);
    const double left = uncovered_share(sun_rad, edge_rad, apart_rad);
    uncovered_ *= left;
    if (left < eclipse_.left && cover_rad < 8 * sun_rad)
      eclipse_ = eclipse_by(*cover, edge_rad / sun_rad, apart_rad / sun_rad, left);
  }
}

Sun::Eclipse Sun::eclipse_by(const Solid& cover, double cover_radius, double apart, double left) {
  const double contact_cosine =
      (cover_radius * cover_radius - 1 - apart * apart) / std::max(2 * apart, 1e-12);
  const auto open_limb = static_cast<float>(std::acos(std::clamp(contact_cosine, -1.0, 1.0)) / astro::pi);
  const float close_fit = fade(cover_radius, 8, 3);
  // The corona is a millionth as bright as the surface. A bead dims it, and a ring drowns it.
  const float unrivalled =
      (1 - 0.35F * fade(left, 1e-6, 3e-4)) * (1 - glm::smoothstep(0.2F, 0.5F, open_limb));
  return {.cover = &cover,
          .cover_radius = cover_radius,
          .apart = apart,
          .left = left,
          .open_limb = open_limb,
          .sliver = close_fit * fade(left, 0.04, 0.008),
          .corona = close_fit * fade(left, 0.02, 0.001) * unrivalled};
}

std::optional<glm::dvec2> Sun::disc_centre(const Canvas& canvas) const {
  return canvas.camera().project(solid_.lensing * solid_.centre_m);
}

glm::vec2 Sun::flattening(const Canvas& canvas) const {
  const double stretch = 1 / glm::determinant(solid_.lensing) - 1;
  if (stretch <= 0) return glm::vec2(0);
  return canvas.screen_direction(solid_.sightline_m, -canvas.anchor().centre_m) * std::sqrt(stretch);
}

void Sun::draw_disc(Canvas& canvas) const {
  const auto radius_px = static_cast<float>(solid_.radius_px);
  const auto at = disc_centre(canvas);
  // A filter deepens the colour, as photographs of the Sun have it.
  const glm::vec3 deep =
      glm::max(glm::pow(colour_, glm::vec3(colour_.b < 1 ? 8 : 3)), glm::vec3(0, 0.15F, 0.025F));
  if (at && eclipse_.corona > 0) {
    const glm::dvec3 pole = solid_.seen.icrf_from_body[2] * canvas.camera().world_from_eye;
    canvas.add(picture::Glow{*at, radius_px, 0.42F * radius_px + 1.5F, 6.5F * radius_px + 14,
                             glm::vec3(0.95F, 0.97F, 1) * tint_ * eclipse_.corona, 1,
                             static_cast<float>(std::atan2(pole.x, pole.y)), flattening(canvas)});
  } else if (at && filtered_ > 0 && solid_.view.distance > 1.2) {
    // Away from the middle of the picture a disc is stretched, so the glow starts inside it. In a partial
    // eclipse it would outline the Moon.
    canvas.add(
        picture::Glow{.at = *at,
                      .radius = 0.97F * radius_px,
                      .falloff = 0.11F * radius_px + 4,
                      .reach = 2 * radius_px + 50,
                      .colour = glm::sqrt(deep) * tint_ * (0.7F * filtered_ * fade(uncovered_, 0.97, 1)),
                      .flattening = flattening(canvas)});
  }

  const float disc = fade(radius_px, 0.5, 1.5);
  // In totality its soft edge would show round a cover that is less than a pixel larger.
  if (disc == 0 || eclipse_.left == 0) return;
  constexpr double boil_days = 0.25;
  const glm::vec3 dazzling = colour_ * 40.0F;
  // The filter thins where the air or an eclipse has already dimmed the Sun.
  const float filter = filtered_ * (1 - eclipse_.sliver) *
                       glm::mix(0.65F, 1.0F, fade(eclipse_.left, 0.1, 0.5)) *
                       glm::mix(0.45F, 1.0F, fade(tint_.g, 0.2, 0.7));
  const glm::vec3 light = dazzling * glm::pow(deep * 1.9F / dazzling, glm::vec3(filter));
  // The eye adapts to a setting Sun, which keeps its colour and only half its dimming.
  const glm::vec3 reddened = tint_ * tint_ / std::max({tint_.r, tint_.g, tint_.b, 1e-3F});
  // Giants have few, huge cells.
  const double solar_radii = solid_.target.star() ? solid_.view.radius_m / astro::sun_radius_m : 1;
  canvas.add(
      picture::StarDisc{.view = solid_.view,
                        .light = light * reddened * exposure_.gain,
                        .cells = static_cast<float>(std::clamp(55 * std::pow(solar_radii, -0.35), 5.0, 70.0)),
                        .phase = static_cast<float>(glm::fract(canvas.view.time.tdb_days / boil_days)),
                        .opacity = disc});
}

void Sun::draw_sliver_past(const Solid& cover, Canvas& canvas) const {
  if (&cover != eclipse_.cover || eclipse_.sliver == 0 || uncovered_ == 0) return;
  const auto at = disc_centre(canvas);
  if (!at) return;
  const auto radius_px = static_cast<float>(solid_.radius_px);
  const glm::vec2 to_cover = canvas.screen_direction(solid_.sightline_m, solid_.lensing * cover.centre_m);
  const glm::vec2 squashed = flattening(canvas);
  const glm::vec2 stretched = to_cover + squashed * glm::dot(to_cover, squashed);
  const float brightest = std::max({tint_.r, tint_.g, tint_.b, 1e-3F});
  const glm::vec3 colour = glm::mix(colour_, glm::vec3(1), 0.5F) * tint_ *
                           (eclipse_.sliver * std::sqrt(std::min(exposure_.gain, 1.0F) / brightest));
  canvas.add(picture::Sliver{.at = *at,
                             .radius = radius_px,
                             .cover = glm::normalize(stretched) * static_cast<float>(eclipse_.apart),
                             .cover_radius = static_cast<float>(eclipse_.cover_radius),
                             .flattening = squashed,
                             .colour = colour * 1.2F});
  const float diamond = fade(uncovered_, 1e-7, 5e-5) * fade(eclipse_.left, 0.02, 0.003) *
                        (1 - glm::smoothstep(0.25F, 0.5F, eclipse_.open_limb));
  if (diamond == 0) return;
  const auto falloff = static_cast<float>(3 + 1.3 * radius_px * std::pow(uncovered_, 0.25));
  canvas.add(picture::Glow{glm::vec2(*at) - to_cover * (radius_px / glm::length(stretched)), 0, falloff,
                           9 * falloff, colour * (2.4F * diamond)});
}

void Sun::draw_glare(Canvas& canvas) const {
  const auto at = canvas.on_screen(solid_.sightline_m, 400);
  const double excess = exposure_.star_limit_mag - magnitude_;
  if (!at || uncovered_ <= 0 || excess <= 0) return;
  const auto radius_px = static_cast<float>(solid_.radius_px);
  const glm::vec3 colour = colour_ * tint_ * static_cast<float>(std::pow(uncovered_, 0.3));
  if (const float point = fade(radius_px, 5, 1); point > 0) {
    canvas.add(point_of_light(*at, excess, colour * point));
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
