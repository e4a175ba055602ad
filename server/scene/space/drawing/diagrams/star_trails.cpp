#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/common/starlight.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/diagrams/diagrams.hpp"
#include "server/scene/space/drawing/lines/tracer.hpp"
#include "server/sky/star_index.hpp"

namespace orrery::scene::space {

picture::Lines star_trails(const Canvas& canvas, const Exposure& exposure) {
  const ViewState& view = canvas.view;
  if (!view.anchor.body()) return {};
  const glm::dvec3 pole = canvas.anchor().seen.icrf_from_body[2];
  // The stars go round the other way from the ground, so this turn takes them back.
  const double swept_rad = std::clamp(astro::spin_rad_day(canvas.library.bodies[view.anchor.index].rotation) *
                                          view.diagrams.star_trails_s / astro::day_s,
                                      -2 * astro::pi, 2 * astro::pi);
  const int pieces = 1 + static_cast<int>(std::abs(swept_rad) / 0.5);
  // Lines cost far more than points, so the longer they are the fewer stars have one.
  const double faintest_mag =
      std::min(exposure.star_limit_mag - 0.8,
               (canvas.still() ? 5.4 : 4.6) + std::clamp(exposure.zoom_mag, 0.0, 3.0) - std::log10(pieces));
  const double ahead_rad = angle_between(pole, canvas.ahead);

  Tracer tracer(canvas, 1.2F, false);
  for (const int index : canvas.library.derived<sky::StarIndex>().candidates(
           canvas.stars, canvas.ahead, std::min(canvas.reach_rad + std::abs(swept_rad), astro::pi),
           faintest_mag)) {
    const assets::Star& star = canvas.library.stars[index];
    if (star.magnitude >= faintest_mag) continue;
    const glm::dvec3 now_m = canvas.stars.apparent_m(star);
    if (std::abs(angle_between(pole, now_m) - ahead_rad) > canvas.reach_rad) continue;
    const glm::dvec3 centre_m = pole * glm::dot(pole, now_m);
    const glm::dvec3 onwards_m = glm::cross(pole, now_m);
    const glm::vec3 colour = black_body_colour(star.temperature_k);
    const double strength = std::min(0.3 + 0.2 * (faintest_mag - star.magnitude), 0.95);
    tracer.curve(
        [&](double share) {
          const double rad = share * swept_rad;
          const glm::dvec3 point_m =
              centre_m + (now_m - centre_m) * std::cos(rad) + onwards_m * std::sin(rad);
          return Tracer::Point{canvas.lens.seen(point_m), {colour, strength * (1 - 0.6 * share)}};
        },
        0, 1, pieces);
  }
  return tracer.take();
}

}  // namespace orrery::scene::space
