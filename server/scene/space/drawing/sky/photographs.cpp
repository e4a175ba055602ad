#include "server/scene/space/drawing/sky/photographs.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/sky/deep_sky.hpp"

namespace orrery::scene::space {

picture::Texture sky_texture(const std::filesystem::path& file, int channels) {
  return std::make_shared<const picture::TextureSource>(
      picture::TextureSource{.load = [file, channels] { return assets::read_image(file, channels); },
                             .stand_in = picture::black_texture()});
}

glm::dmat3 patch_as_seen(const Canvas& canvas, std::array<glm::dvec3, 4> corners_m) {
  for (glm::dvec3& corner : corners_m)
    corner = glm::normalize(canvas.lens.seen(canvas.stars.aberrated(corner)));
  return picture::world_from_corners(corners_m);
}

float sure_of_place(const Canvas& canvas, const assets::DeepObject& object) {
  if (object.has_distance()) return 1;
  return fade(glm::length(canvas.origin_m()) / object.distance_m, 0.05, 0.005);
}

Photographs::Photographs(const assets::DeepSky& catalogue) : catalogue_(catalogue) {
  for (const assets::Photograph& photograph : catalogue.photographs) {
    const assets::DeepObject& subject = catalogue.objects[photograph.subject];
    Print print{.image = sky_texture(photograph.file),
                .subject_m = subject.position_m(),
                .width_m = photograph.width_rad() * subject.distance_m};
    if (!photograph.starless.empty()) print.starless = sky_texture(photograph.starless);
    for (std::size_t i = 0; i < 4; ++i) {
      const glm::dvec3& corner = photograph.corners.at(i);
      print.corners_m.at(i) =
          (corner / glm::dot(corner, subject.direction) - subject.direction) * subject.distance_m;
      print.reach_m = std::max(print.reach_m, glm::length(print.corners_m.at(i)));
    }
    prints_.push_back(std::move(print));
  }
}

std::vector<Photographs::Shown> Photographs::draw(const Canvas& canvas, const Exposure& exposure,
                                                  picture::SkyImages& images) const {
  // The eye sees no such thing, so they wait for a field like that of binoculars.
  constexpr double widest_field_deg = 34;
  const double field_deg = canvas.view.fov_rad / astro::degree;
  const bool at_home = glm::length(canvas.origin_m()) < astro::light_year_m;
  const float clarity = exposure.deep_sky_clarity();
  std::vector<Shown> shown;
  if (clarity <= 0 || (at_home && field_deg >= widest_field_deg)) return shown;

  const auto target = canvas.view.target.index_among(sky::deep_sky_kind);
  const assets::DeepObject* chosen = target ? &catalogue_.objects[*target] : nullptr;
  for (std::size_t index = 0; index < prints_.size(); ++index) {
    const Print& print = prints_[index];
    const glm::dvec3 subject_m = canvas.origin_m() + print.subject_m;
    const double distance_m = glm::length(subject_m);
    const double width_px = print.width_m / distance_m * canvas.camera().focal;
    if (width_px < 40 ||
        !canvas.may_show(subject_m, print.reach_m + distance_m * (canvas.lens.most_rad() + 2e-4)))
      continue;

    const assets::Photograph& photograph = catalogue_.photographs[index];
    const assets::DeepObject& subject = catalogue_.objects[photograph.subject];
    const double magnification = subject.distance_m / distance_m;
    const double magnitude = std::min(subject.magnitude.value_or(7), 10.0F) - 5 * std::log10(magnification);
    float share = fade(width_px, 40, 130) * fade(field_deg / magnification, widest_field_deg, 16) *
                  fade(width_px / photograph.width_px, 60, 12) * fade(distance_m / print.width_m, 0.08, 0.3) *
                  static_cast<float>(glm::smoothstep(0.0, 1.5, exposure.star_limit_mag - magnitude)) *
                  sure_of_place(canvas, subject);
    // From another side a disc would look quite different, and its likeness takes over.
    if (subject.type <= assets::DeepType::lenticular)
      share *= fade(angle_between(subject_m, subject.direction) / astro::degree, 40, 12);
    // A chosen group is shown in depth, and a flat picture of part of it would double its galaxies.
    if (chosen != nullptr && chosen->holds(subject)) share *= fade(magnification, 1.3, 1.05);
    if (share <= 0) continue;

    const glm::dmat3 turn = turn_between(subject.direction, subject_m);
    std::array<glm::dvec3, 4> corners_m{};
    std::ranges::transform(print.corners_m, corners_m.begin(),
                           [&](const glm::dvec3& corner_m) { return subject_m + turn * corner_m; });
    const glm::vec3 colour = exposure.tint(subject_m) * (share * clarity * std::sqrt(exposure.gain));
    const float close = print.starless ? fade(magnification, 1.5, 3) : 0;
    for (const auto& [image, part] :
         {std::pair(&print.image, 1 - close), std::pair(&print.starless, close)}) {
      if (part <= 0) continue;
      // A bright sky drowns the faint outskirts first.
      images.images.push_back({.image = *image,
                               .patches = {{patch_as_seen(canvas, corners_m), colour * part}},
                               .saturation = share * glm::mix(0.4F, 1.0F, clarity),
                               .black = 0.3F * (1 - clarity)});
    }
    shown.resize(prints_.size());
    shown[index] = {share, magnification};
  }
  return shown;
}

}  // namespace orrery::scene::space
