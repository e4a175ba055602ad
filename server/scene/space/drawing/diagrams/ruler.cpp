#include <cmath>

#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/diagrams/diagrams.hpp"
#include "server/scene/space/drawing/diagrams/pen.hpp"
#include "server/scene/space/reports/measurement.hpp"

namespace orrery::scene::space {
namespace {

Pen::Path ruler_path(const Canvas& canvas, const Pen& pen, const Measurement& reading) {
  const auto& [from, to] = *canvas.view.diagrams.ruler;
  const glm::dvec3 from_m = canvas.system.position_m(from) - canvas.view.offset_m;
  const glm::dvec3 to_m = canvas.system.position_m(to) - canvas.view.offset_m;
  const auto swung = [](const glm::dvec3& start, const glm::dvec3& end, double share) {
    return turn_between(start, end, share) * glm::normalize(start);
  };
  if (reading.along_ground) {
    const Solid& ground = canvas.body(from.index);
    const double lift_m = 0.6 * pen.pixel_m(ground.centre_m);
    return [=, &ground](double share) {
      const glm::dvec3 up = swung(from_m - ground.centre_m, to_m - ground.centre_m, share);
      return ground.centre_m + up * (lift_m + 1 / glm::length(ground.on_body(up) / ground.seen.radii_m));
    };
  }
  // Evenly across the sky, so that the middle is half way in the picture, whichever end is nearer.
  return [=, &canvas](double share) {
    const double nearness = (1 - share) / glm::length(from_m) + share / glm::length(to_m);
    const glm::dvec3 point_m = swung(from_m, to_m, share) / nearness;
    return reading.angle_rad ? canvas.lens.seen(point_m) : point_m;
  };
}

}  // namespace

void draw_ruler(Canvas& canvas) {
  constexpr glm::vec4 cyan{0.4F, 0.92F, 1, 0.95F};
  constexpr int places = 24;
  const Measurement reading = measure(canvas.library, canvas.view);
  if (!reading.angle_rad && !reading.distance_m) return;
  Pen pen(canvas);
  const Pen::Path path = ruler_path(canvas, pen, reading);
  pen.curve(path, 0, 1, 12, cyan);
  pen.arrowhead(path(0), path(0) - path(1e-3), cyan);
  pen.arrowhead(path(1), path(1) - path(1 - 1e-3), cyan);
  // As near its middle as can be seen.
  for (int place = 0; place <= places; ++place) {
    const int steps = place % 2 == 0 ? place / 2 : -(place + 1) / 2;
    const double share = 0.5 + 1.0 * steps / places;
    const glm::dvec3 point_m = path(share);
    if (!canvas.on_screen(point_m, -30) || canvas.hides(point_m)) continue;
    pen.label(reading.in_brief(), point_m, cyan, pen.side_off_line(point_m, path(share + 1e-3) - point_m),
              rank::target + 2);
    break;
  }
  pen.finish();
}

}  // namespace orrery::scene::space
