#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/diagrams/diagrams.hpp"
#include "server/scene/space/drawing/diagrams/pen.hpp"

namespace orrery::scene::space {

void draw_meridian(Canvas& canvas) {
  constexpr glm::vec4 green{0.5F, 0.95F, 0.6F, 0.85F};
  const Ground ground(canvas.library, canvas.view);
  const glm::dmat3 enu = ground.icrf_from_enu(canvas.view.offset_m);
  const auto over_north_m = [&](double rad) {
    return (enu[1] * std::cos(rad) + enu[2] * std::sin(rad)) * astro::parsec_m;
  };
  Pen pen(canvas);
  pen.curve(over_north_m, 0, astro::pi, 8, green);
  for (const double degrees : {20, 160})
    pen.label("Meridian", over_north_m(degrees * astro::degree), green, Pen::Side::beside,
              rank::constellation + 50);
  const auto mark = [&](std::string_view name, const glm::dvec3& point_m) {
    pen.dot(point_m, green);
    pen.label(name, point_m, green, Pen::Side::beside, diagram_rank + 1);
  };
  mark("Zenith", over_north_m(astro::pi / 2));
  mark("North celestial pole", canvas.lens.seen(ground.pole() * astro::parsec_m));
  mark("South celestial pole", canvas.lens.seen(ground.pole() * -astro::parsec_m));
  pen.finish();
}

}  // namespace orrery::scene::space
