#include "server/scene/space/drawing/lines/eclipse_map.hpp"

#include "server/almanac/eclipse_path.hpp"
#include "server/scene/space/drawing/lines/tracer.hpp"

namespace orrery::scene::space {

void draw_eclipse_map(Canvas& canvas) {
  const Solid& earth = canvas.body(sky::earth_target(canvas.library).index);
  const float presence = fade(earth.radius_px, 30, 80) * fade(earth.altitude_m(), 3e3, 3e4);
  const auto path =
      presence > 0 ? almanac::eclipse_path_near(canvas.library, canvas.view.time.utc_days) : nullptr;
  if (!path) return;
  Tracer tracer(canvas, 1.3F, false);
  for (const auto& [line, from, to] : path->strokes) {
    const glm::vec4 ink = almanac::ink_of(line);
    const auto end_at = [&](const protocol::LatLng& place) {
      const glm::dvec3 from_centre_m =
          earth.seen.icrf_from_body *
          sky::surface_point_m(earth.seen.radii_m, true, place.latitude_deg, place.longitude_deg, 0);
      const glm::dvec3 point_m = earth.centre_m + from_centre_m;
      const double facing = -glm::dot(glm::normalize(from_centre_m), glm::normalize(point_m));
      return Tracer::Point{point_m, {glm::vec3(ink), ink.a * presence * glm::smoothstep(0.0, 0.15, facing)}};
    };
    const Tracer::Point start = end_at(from);
    const Tracer::Point end = end_at(to);
    if (start.colour.a > 0 || end.colour.a > 0) tracer.line(start, end);
  }
  canvas.add(tracer.take());
}

}  // namespace orrery::scene::space
