#include "server/scene/space/drawing/sky/stars.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/chart/symbols.hpp"
#include "server/scene/space/drawing/photometry.hpp"

namespace orrery::scene::space {

StarField::StarField(const assets::Library& library) : index_(library.derived<sky::StarIndex>()) {
  entries_.reserve(library.stars.size());
  for (const assets::Star& star : library.stars) {
    entries_.push_back({std::pow(10, -0.4 * star.magnitude) * glm::dot(star.position_m, star.position_m),
                        black_body_colour(star.temperature_k), Naming::none});
  }
  for (const auto& [index, names] : library.star_names) {
    entries_[index].naming = names.proper.empty() ? Naming::designation : Naming::proper;
    if (!names.proper.empty()) proper_.push_back(index);
  }
  std::ranges::sort(proper_);
}

void StarField::draw(Canvas& canvas, const Exposure& exposure) const {
  // A small frame spreads each star over larger pixels, where the faintest would not survive the encoder.
  const double left_out_in_motion_mag =
      1 + 2.5 * std::log10(std::clamp(0.875 / canvas.picture.viewport.pixel_ratio(), 1.0, 2.0));
  constexpr double pickable_excess_mag = 2.5;
  const std::vector<assets::Star>& stars = canvas.library.stars;
  const double faintest_mag =
      exposure.star_limit_mag - (canvas.still() || canvas.view.chart ? 0 : left_out_in_motion_mag);
  const double faintest = std::pow(10, -0.4 * faintest_mag);
  // Stars are culled before aberration and the lens, which cost more.
  const double margin_rad = 20 / canvas.camera().focal + glm::length(canvas.stars.speed);
  const double cosine = std::cos(std::min(canvas.reach_rad + margin_rad, astro::pi));
  const double widest = cosine * std::abs(cosine);
  const auto in_cone = [&](const glm::dvec3& point_m) {
    const double depth_m = glm::dot(point_m, canvas.ahead);
    return depth_m * std::abs(depth_m) >= widest * glm::dot(point_m, point_m);
  };
  const int ridden = canvas.view.anchor.star().value_or(-1);
  const int targeted = canvas.view.target.star().value_or(-1);

  picture::Sprites sprites;
  picture::Dots dots;
  for (const int index :
       index_.candidates(canvas.stars, canvas.ahead, canvas.reach_rad + margin_rad, faintest_mag)) {
    const glm::dvec3 geometric_m = canvas.stars.geometric_m(stars[index]);
    const double squared = glm::dot(geometric_m, geometric_m);
    if (!in_cone(geometric_m) || entries_[index].luminosity < faintest * squared) continue;
    const glm::dvec3 point_m = canvas.lens.seen(canvas.stars.aberrated(geometric_m));
    const auto at = canvas.on_screen(point_m, 20);
    if (!at || index == ridden || canvas.hides(point_m)) continue;
    const double excess = exposure.excess_mag(-2.5 * std::log10(entries_[index].luminosity / squared));
    if (canvas.view.chart) {
      dots.dots.push_back(star_symbol(*at, excess, canvas.mark_scale));
    } else {
      sprites.sprites.push_back(point_of_light(*at, excess, entries_[index].colour * exposure.tint(point_m)));
    }
    if (excess > pickable_excess_mag && entries_[index].naming == Naming::designation && index != targeted) {
      name(canvas, exposure, index);
    }
  }
  canvas.view.chart ? canvas.add(std::move(dots)) : canvas.add(std::move(sprites));

  for (const int index : proper_) {
    if (index != ridden && index != targeted && in_cone(canvas.stars.geometric_m(stars[index]))) {
      name(canvas, exposure, index);
    }
  }
  if (targeted >= 0 && targeted != ridden) name(canvas, exposure, targeted);
}

void StarField::name(Canvas& canvas, const Exposure& exposure, int index) const {
  const Target target = sky::star_target(index);
  const bool is_target = target == canvas.view.target;
  const glm::dvec3 point_m = canvas.lens.seen(canvas.stars.apparent_m(canvas.library.stars[index]));
  const double magnitude = -2.5 * std::log10(entries_[index].luminosity / glm::dot(point_m, point_m));
  const double excess = exposure.excess_mag(magnitude);
  const bool is_drowned = excess < 1.5;
  // The skyline takes long to find.
  const float clear = is_drowned && !is_target ? 0 : canvas.in_the_clear(point_m);
  canvas.add_object(target, point_m, 0, -magnitude, clear <= 0 || is_drowned);

  const auto at = canvas.on_screen(point_m);
  if (!at || !canvas.view.shows(Layer::star_names)) return;
  const double named_mag =
      (entries_[index].naming == Naming::proper ? 2.0 : 1.0) + 2.2 * std::max(exposure.zoom_mag, -0.1);
  const double wanted = is_target ? 1
                                  : glm::smoothstep(-0.5, 0.0, named_mag - magnitude) *
                                        glm::smoothstep(2.5, 3.5, excess + (canvas.view.chart ? 0.6 : 0)) *
                                        glm::smoothstep(0.0, 0.8, canvas.view.scale);
  if (wanted * clear <= 0) return;
  canvas.labels.push_back(
      {.text = name_of(canvas.library, target),
       .at = *at,
       .gap = 5 + 1.6F * point_of_light(*at, excess, {}).sigma,
       .size = 12,
       .colour = {glm::mix(entries_[index].colour, glm::vec3(1), 0.4F), is_target ? 0.95F : 0.7F},
       .priority = is_target ? rank::target : rank::star - magnitude,
       .presence = static_cast<float>(wanted) *
                   (is_target || canvas.view.chart ? clear : canvas.clear_for_caption(point_m, 0, 70)),
       .handle = target.packed()});
}

}  // namespace orrery::scene::space
