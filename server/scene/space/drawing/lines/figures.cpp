#include "server/scene/space/drawing/lines/figures.hpp"

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/lines/tracer.hpp"

namespace orrery::scene::space {

void draw_figures(Canvas& canvas, const Exposure& exposure) {
  const double travelled_ly = glm::length(canvas.origin_m()) / astro::light_year_m;
  // They give way to a day sky, to a telescope's field, and to the planets of the schematic view.
  const float presence =
      fade(travelled_ly, 3000, 25) * fade(canvas.view.fov_rad / astro::degree, 1.5, 6) *
      static_cast<float>(glm::smoothstep(3.5, 6.5, exposure.sky_limit_mag - 0.7 * exposure.zoom_mag)) *
      static_cast<float>(glm::smoothstep(0.0, 0.8, canvas.view.scale));
  if (presence <= 0) return;
  const double gap_rad = 5 / canvas.camera().focal;
  Tracer tracer(canvas, 1, false);
  const auto towards = [&](int star) {
    return glm::normalize(canvas.stars.apparent_m(canvas.library.stars[star]));
  };
  for (int index = 0; index < std::ssize(canvas.library.constellations); ++index) {
    const assets::Constellation& constellation = canvas.library.constellations[index];
    const bool is_target = canvas.view.target == sky::constellation_target(index);
    const glm::vec4 ink{0.42F, 0.58F, 0.9F, presence * (is_target ? 0.75F : 0.3F)};
    glm::dvec3 middle{0};
    for (const auto& [from, to] : constellation.lines) {
      const glm::dvec3 first = towards(from);
      const glm::dvec3 second = towards(to);
      middle += first + second;
      if (!canvas.may_show(first, glm::distance(first, second) + canvas.lens.most_rad())) continue;
      const glm::dvec3 start = canvas.lens.seen(first);
      const glm::dvec3 end = canvas.lens.seen(second);
      // Each line stops short of its stars.
      const double gap = gap_rad / glm::distance(start, end);
      if (gap < 0.5) tracer.line({glm::mix(start, end, gap), ink}, {glm::mix(end, start, gap), ink});
    }

    const glm::dvec3 middle_m = canvas.lens.seen(middle) * astro::parsec_m;
    if (const auto at = canvas.on_screen(middle_m)) {
      canvas.labels.push_back({.text = constellation.name,
                               .at = *at,
                               .size = 12.5F,
                               .colour = {0.5F, 0.64F, 0.92F, is_target ? 1 : 0.62F * presence},
                               .priority = is_target
                                               ? rank::star - 1.5
                                               : rank::constellation + 0.1 * std::ssize(constellation.lines),
                               .presence = std::min(3 * presence, 1.0F) * fade(travelled_ly, 400, 60) *
                                           canvas.clear_for_caption(middle_m, 40, 40),
                               .handle = sky::constellation_target(index).packed()});
    }
  }
  canvas.add(tracer.take());
}

}  // namespace orrery::scene::space
