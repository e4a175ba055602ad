#include "server/scene/space/drawing/sky/deep_sky_names.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/sky/deep_sky.hpp"
#include "server/sky/galaxy.hpp"

namespace orrery::scene::space {
namespace {

constexpr glm::vec3 deep_ink{0.8F, 0.72F, 0.95F};

/// How many magnitudes brighter its fame makes it count.
double renown_mag(const assets::DeepObject& object) {
  if (object.appeal > 0) return 1.5 + object.appeal / 40;
  if (object.is_messier()) return 1.5;
  const bool listed = object.designations.starts_with("NGC") || object.designations.starts_with("IC");
  if (!listed) return object.is_galaxy() ? 0 : -6;
  return object.name.empty() ? -1.5 : 0.5;
}

float above(double value, double threshold) {
  return static_cast<float>(glm::smoothstep(threshold, threshold + 0.6, value));
}

}  // namespace

DeepNames::DeepNames(Canvas& canvas, const Exposure& exposure)
    : canvas_(canvas),
      exposure_(exposure),
      catalogue_(canvas.library.derived<assets::DeepSky>()),
      travelled_ly_(glm::length(canvas.origin_m()) / astro::light_year_m),
      field_deg_(canvas.view.fov_rad / astro::degree) {
  const auto target = canvas.view.target.index_among(sky::deep_sky_kind);
  if (target && travelled_ly_ > 2e5 && catalogue_.objects[*target].type == assets::DeepType::group)
    group_ = &catalogue_.objects[*target];
  if (target && group_ == nullptr) {
    const assets::DeepObject& object = catalogue_.objects[*target];
    undistracted_ = fade(glm::length(canvas.origin_m() + object.position_m()) / object.distance_m, 0.3, 0.6);
  }
}

float DeepNames::wanted(const assets::DeepObject& object, const DeepSight& sight) const {
  using enum assets::DeepType;
  const float away = fade(travelled_ly_, 100, 1000);
  if (object.type == black_hole) {
    const double galaxy_px = sky::galaxy::radius_m / glm::length(sight.point_m) * canvas_.camera().focal;
    return std::max(fade(field_deg_, 14, 9), fade(travelled_ly_, 5000, 15'000)) * fade(galaxy_px, 120, 200);
  }
  if (object.type == group) {
    return std::max(fade(field_deg_, 30, 20), fade(travelled_ly_, 2e6, 6e6)) * fade(sight.radius_px, 10, 20) *
           fade(sight.radius_px, 260, 170);
  }
  if (object.type == dark || object.type == stars)
    return fade(field_deg_, 30, 20) * fade(sight.radius_px, 6, 12);
  if (group_ != nullptr) {
    const bool is_ours = group_->radius_m() > group_->distance_m;
    if (!is_in_chosen_group(object)) return 0;
    if (is_ours || object.is_messier()) return 1;
  }

  const double standing_mag = sight.magnitude - renown_mag(object);
  const double zoomed_mag = 1 + 10.5 * std::log10(25 / std::min(field_deg_, 25.0));
  const float at_home = above(std::min(zoomed_mag, exposure_.star_limit_mag - 0.5), standing_mag) *
                        (canvas_.view.landed ? 1 : fade(field_deg_, 38, 28));
  // Out among them, only the well known are named, and those that loom large.
  const bool known = object.is_messier() || object.appeal > 0 || (object.is_galaxy() && !object.name.empty());
  const float abroad = std::max(
      known ? undistracted_ * above(exposure_.star_limit_mag - (object.is_galaxy() ? 5 : 7), standing_mag)
            : 0,
      fade(sight.radius_px, 14, 24));
  return glm::mix(at_home, abroad, away) * above(sight.excess_mag, 0.3);
}

void DeepNames::add(const DeepSight& sight) {
  const assets::DeepObject& object = catalogue_.objects[sight.index];
  const Target target = sky::deep_sky_target(sight.index);
  const bool is_target = target == canvas_.view.target;
  const auto at = canvas_.on_screen(sight.point_m);
  if (!at && !is_target) return;
  const float want =
      is_target ? 1 : wanted(object, sight) * sight.sure * static_cast<float>(canvas_.view.scale);
  const bool plain = sight.excess_mag > (travelled_ly_ < 1000 ? 1.5 : 3.5) && sight.sure > 0.5F;
  if (want <= 0 && !plain) return;

  const float clear = canvas_.in_the_clear(sight.point_m);
  const bool named = want > 0.3F && canvas_.view.shows(Layer::star_names);
  canvas_.add_object(target, sight.point_m, sight.radius_px, renown_mag(object) - sight.magnitude,
                     clear <= 0 || !(plain || named));
  // What fills the picture needs no name on it.
  const float presence = want * clear * fade(sight.radius_px / canvas_.picture.viewport.height, 0.3, 0.2);
  if (!at || presence <= 0 || !canvas_.view.shows(Layer::star_names)) return;

  const bool is_hole = object.type == assets::DeepType::black_hole;
  const float ring = is_target || is_hole ? fade(sight.radius_px, 40, 20) : 0;
  const auto radius_px = static_cast<float>(sight.radius_px);
  const float ring_px = radius_px + 7;
  if (ring > 0)
    add_ring(*at, ring_px, {is_target ? deep_ink : glm::vec3(0.5F, 0.3F, 0.7F), 0.7F * ring * presence});
  glm::vec2 named_at = *at;
  float gap = glm::mix(5 + (is_hole ? 1.4F : 0.7F) * radius_px, ring_px + 4, ring);
  if (const double distance_m = glm::length(sight.point_m); is_hole && travelled_ly_ > 5000) {
    // No name could be read on the galaxy's bulge, so a line leads out of it.
    const auto lead_px =
        static_cast<float>(0.4 * sky::galaxy::radius_m / distance_m * canvas_.camera().focal) *
        fade(distance_m / sky::galaxy::radius_m, 1, 2);
    if (lead_px > gap) {
      const glm::vec2 outwards{0.8F, -0.6F};
      named_at += outwards * lead_px;
      rings_.segments.push_back({glm::vec2(*at) + outwards * ring_px,
                                 named_at,
                                 {0.5F, 0.3F, 0.7F, 0.7F * presence},
                                 {deep_ink, 0.7F * presence}});
      gap = 4;
    }
  }
  canvas_.labels.push_back(
      {.text = name_of(canvas_.library, target),
       .at = named_at,
       .gap = gap,
       .size = 12,
       .colour = {is_hole ? glm::vec3(1, 0.95F, 1) : deep_ink, is_target || is_hole ? 1 : 0.78F},
       .priority = is_target ? rank::target
                   : is_hole
                       ? rank::star
                       : rank::star - 3 + renown_mag(object) - std::min(object.magnitude.value_or(9), 20.0F),
       .presence = is_target ? presence : presence * canvas_.clear_for_caption(sight.point_m, 0, 70),
       .either_side = true,
       .handle = target.packed()});
}

void DeepNames::add_milky_way(picture::Sprites& points) {
  if (travelled_ly_ < 2e5) return;
  const glm::dvec3 centre_m = canvas_.origin_m() + sky::galaxy::centre_m();
  const double radius_px = sky::galaxy::radius_m / glm::length(centre_m) * canvas_.camera().focal;
  const auto at = canvas_.on_screen(centre_m);
  if (!at || radius_px > 70) return;
  points.sprites.push_back({.at = *at, .sigma = 1.2F, .peak = glm::vec3(0.8F * fade(radius_px, 12, 4))});
  if (!canvas_.view.shows(Layer::star_names)) return;
  canvas_.labels.push_back({.text = "Milky Way",
                            .at = *at,
                            .gap = 5 + 0.7F * static_cast<float>(radius_px),
                            .size = 12,
                            .colour = {1, 0.92F, 0.75F, 0.95F},
                            .priority = rank::target + 1,
                            .presence = fade(radius_px, 70, 40),
                            .either_side = true,
                            .handle = Target{&sky::galaxy_kind}.packed()});
}

void DeepNames::add_ring(const glm::vec2& at, float radius_px, const glm::vec4& colour) {
  constexpr int sides = 32;
  const auto corner = [&](int side) {
    const double angle_rad = 2 * astro::pi * side / sides;
    return at + radius_px * glm::vec2(std::cos(angle_rad), std::sin(angle_rad));
  };
  for (int side = 0; side < sides; ++side)
    rings_.segments.push_back({corner(side), corner(side + 1), colour, colour});
}

void DeepNames::draw_marks() {
  if (!rings_.segments.empty()) canvas_.add(std::move(rings_));
}

}  // namespace orrery::scene::space
