#include "server/scene/space/drawing/lines/orbits.hpp"

#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/lines/tracer.hpp"

namespace orrery::scene::space {
namespace {

/// The osculating ellipse, from the parent, by the eccentric anomaly counted from the body.
struct Osculating {
  glm::dvec3 centre_m;
  glm::dvec3 cosine_m;
  glm::dvec3 sine_m;

  glm::dvec3 at_m(double anomaly_rad) const {
    return centre_m + cosine_m * std::cos(anomaly_rad) + sine_m * std::sin(anomaly_rad);
  }
};

std::optional<Osculating> osculating_orbit(const assets::Body& body, double tdb_days) {
  const auto [position_m, velocity_m_s] = astro::state(body.orbit, tdb_days);
  const double gm =
      std::pow(2 * astro::pi / (body.period_days * astro::day_s), 2) * std::pow(body.mean_distance_m, 3);
  const double distance_m = glm::length(position_m);
  const double axis_m = 1 / (2 / distance_m - glm::dot(velocity_m_s, velocity_m_s) / gm);
  if (!std::isfinite(axis_m) || axis_m <= 0) return std::nullopt;
  const glm::dvec3 eccentricity =
      glm::cross(velocity_m_s, glm::cross(position_m, velocity_m_s)) / gm - position_m / distance_m;
  const glm::dvec3 centre_m = -axis_m * eccentricity;
  return Osculating{centre_m, position_m - centre_m, velocity_m_s * distance_m * std::sqrt(axis_m / gm)};
}

/// Traces one body's orbit, given as points from its parent at true scale.
struct OrbitPen {
  const Canvas& canvas;
  Tracer& tracer;
  int body;
  glm::vec4 ink;

  /// `now_m` is where the body is shown, from its parent. `recency` rises from 0 to 1 as a point nears the
  /// body from behind.
  Tracer::Point point(const glm::dvec3& now_m, const glm::dvec3& point_m, double recency,
                      double share = 1) const {
    const sky::RealityScale& scale = canvas.system.scale();
    const glm::dvec3 parent_m = canvas.body(body).centre_m - now_m;
    return {canvas.lens.seen(parent_m + scale.from_parent_m(body, point_m)),
            ink * glm::vec4(1, 1, 1, share * (0.33 + 0.67 * recency * recency))};
  }

  void trace(const Osculating& orbit) const {
    const glm::dvec3 now_m = canvas.system.scale().from_parent_m(body, orbit.at_m(0));
    tracer.curve([&](double rad) { return point(now_m, orbit.at_m(rad), 1 + rad / (2 * astro::pi)); },
                 -2 * astro::pi, 0, 16);
  }

  /// It has no ends, so it fades away beyond the planets.
  void trace(const astro::Conic& orbit, double tdb_days) const {
    const double now_rad = astro::true_anomaly_rad(orbit, tdb_days);
    const glm::dvec3 true_m = astro::position_at_anomaly_m(orbit, now_rad);
    const glm::dvec3 now_m = canvas.system.scale().from_parent_m(body, true_m);
    const double farthest_m = std::max(60 * astro::au_m, 2 * glm::length(true_m));
    const double last_rad = astro::true_anomaly_at_distance_rad(orbit, farthest_m);
    const auto at = [&](double rad, double recency) {
      const glm::dvec3 point_m = astro::position_at_anomaly_m(orbit, rad);
      return point(now_m, point_m, recency, 1 - glm::smoothstep(0.5, 1.0, glm::length(point_m) / farthest_m));
    };
    tracer.curve([&](double rad) { return at(rad, (rad + last_rad) / (now_rad + last_rad + 1e-9)); },
                 -last_rad, now_rad, 48);
    tracer.curve([&](double rad) { return at(rad, 0); }, now_rad, last_rad, 48);
  }
};

}  // namespace

float orbit_presence(const Canvas& canvas, int body) {
  const Solid& solid = canvas.body(body);
  const Solid& parent = canvas.body(canvas.library.bodies[body].parent);
  const double size_m = glm::distance(solid.centre_m, parent.centre_m);
  const float large_enough = fade(size_m / parent.distance_m * canvas.camera().focal, 8, 30);
  if (&solid == &canvas.anchor()) return large_enough;
  // Close to a body, the orbits round it are only lines across its sky.
  const double scale_m = canvas.library.bodies[body].parent == 0 ? std::min(size_m, astro::au_m) : size_m;
  return large_enough * std::max(fade(canvas.anchor().distance_m / scale_m, 0.1, 0.6),
                                 fade(parent.distance_m / size_m, 30, 100));
}

void draw_orbits(Canvas& canvas) {
  Tracer tracer(canvas, 1.15F, true);
  const Solid& anchor = canvas.anchor();
  // Lines would scratch a portrait.
  const float room = anchor.target == canvas.view.target || canvas.view.target.index_among(sky::place_kind)
                         ? fade(anchor.radius_px / canvas.picture.viewport.height, 0.26, 0.13)
                         : 1;
  for (int index = 1; room > 0 && index < std::ssize(canvas.library.bodies); ++index) {
    if (!canvas.is_featured(index)) continue;
    const assets::Body& body = canvas.library.bodies[index];
    const Solid& solid = canvas.body(index);
    const float presence = room * orbit_presence(canvas, index) *
                           fade(solid.radius_px / canvas.picture.viewport.height, 0.26, 0.13) *
                           fade(canvas.body(body.parent).radius_px / canvas.picture.viewport.height, 0.2,
                                0.06 + (&solid == &anchor ? 0.13 : 0));
    if (presence <= 0) continue;
    const glm::vec3 colour = glm::mix(body.colour, glm::vec3(0.55F, 0.7F, 1), 0.3F);
    const OrbitPen pen{
        canvas, tracer, index, {colour, presence * (body.type == assets::BodyType::planet ? 0.62F : 0.45F)}};
    if (const auto* conic = std::get_if<astro::Conic>(&body.orbit)) {
      pen.trace(*conic, solid.seen.time.tdb_days);
    } else if (const auto orbit = osculating_orbit(body, solid.seen.time.tdb_days)) {
      pen.trace(*orbit);
    }
  }
  canvas.add(tracer.take());
}

}  // namespace orrery::scene::space
