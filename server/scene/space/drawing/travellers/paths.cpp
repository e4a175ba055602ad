#include "server/scene/space/drawing/travellers/paths.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/sky/small_bodies/small_bodies.hpp"

namespace orrery::scene::space {

void trace_path(const Canvas& canvas, Tracer& tracer, const assets::SmallBody& body, const glm::dvec3& here_m,
                double tdb_days, const glm::vec4& ink) {
  const astro::Course& course = body.course;
  const astro::StateVector now = course.state(tdb_days);
  const glm::dvec3 sun_m = here_m - sky::scaled_m(canvas.system, now.position_m);
  const auto point = [&](const glm::dvec3& from_sun_m, double strength) {
    return Tracer::Point{canvas.lens.seen(sun_m + sky::scaled_m(canvas.system, from_sun_m)),
                         ink * glm::vec4(1, 1, 1, strength)};
  };

  if (course.follows_table(tdb_days)) {
    // About its table's centre, where that is now.
    const auto& rows = course.table.rows;
    const glm::dvec3 centre_m = now.position_m - course.table.state(tdb_days).position_m;
    const double most_pieces = canvas.still() ? 4000 : 1000;
    for (const double end_days : {rows.front().tdb_days, rows.back().tdb_days}) {
      const double share = std::abs(end_days - tdb_days) / (rows.back().tdb_days - rows.front().tdb_days);
      tracer.curve(
          [&](double days) {
            return point(centre_m + course.table.state(days).position_m, end_days < tdb_days ? 1 : 0.35);
          },
          tdb_days, end_days,
          1 + static_cast<int>(share * std::min(static_cast<double>(rows.size()), most_pieces)));
    }
    return;
  }
  if (body.type == assets::SmallBody::Type::spacecraft && std::isfinite(body.from_days)) {
    const double first_days = std::max(body.from_days, tdb_days - 100 * astro::year_days);
    tracer.curve(
        [&](double days) {
          return point(course.state(days).position_m,
                       0.45 + 0.55 * (days - first_days) / (tdb_days - first_days + 1));
        },
        first_days, tdb_days, 32);
    return;
  }

  // An open or very long orbit fades away beyond the planets.
  const astro::Conic orbit = astro::conic_through(now, tdb_days);
  const double farthest_m =
      std::max((orbit.eccentricity < 0.98 ? 2500 : 80) * astro::au_m, 2 * glm::length(now.position_m));
  const double last_rad = astro::true_anomaly_at_distance_rad(orbit, farthest_m);
  const double now_rad = astro::true_anomaly_rad(orbit, tdb_days);
  for (const double end_rad : {-last_rad, last_rad}) {
    tracer.curve(
        [&](double rad) {
          const glm::dvec3 at_m = astro::position_at_anomaly_m(orbit, rad);
          const double recency = (rad - now_rad) / (2 * astro::pi) + (end_rad < 0 ? 1 : 0);
          return point(at_m, (0.33 + 0.67 * recency * recency) *
                                 (1 - glm::smoothstep(0.5, 1.0, glm::length(at_m) / farthest_m)));
        },
        now_rad, end_rad, 48);
  }
}

}  // namespace orrery::scene::space
