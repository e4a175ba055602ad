#include "server/scene/space/drawing/travellers/satellites.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "server/astro/units.hpp"
#include "server/scene/common/starlight.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/lines/tracer.hpp"
#include "server/sky/satellites/satellites.hpp"

namespace orrery::scene::space {
namespace {

constexpr glm::vec3 sunlit_ink(1, 0.86F, 0.52F);
constexpr glm::vec3 shadowed_ink(0.36F, 0.5F, 0.95F);

class SatellitePainter {
 public:
  SatellitePainter(Canvas& canvas, const Exposure& exposure, const Solid& earth)
      : canvas_(canvas),
        exposure_(exposure),
        earth_(earth),
        centre_m_(canvas.view.anchor.kind == &sky::satellite_kind
                      ? canvas.system.geometric_m(earth.target) - canvas.view.offset_m
                      : earth.centre_m),
        utc_days_(canvas.view.time.utc_days),
        axes_(astro::sgp4::icrf_from_teme(canvas.view.time)),
        scale_(earth.seen.radii_m.x / canvas.library.bodies[earth.target.index].radii_m.x),
        to_sun_(glm::normalize(canvas.body(0).centre_m - earth.centre_m) * axes_),
        eye_m_(-earth.centre_m * axes_ / scale_),
        from_ground_(canvas.view.anchor == earth.target && earth.altitude_m() < 1e5) {}

  bool from_ground() const { return from_ground_; }

  /// Gold in sunlight and blue in the Earth's shadow. From the ground it is the way across the sky.
  void draw_orbit(const astro::sgp4::Propagator& orbit) {
    const double minutes = sky::minutes_since_epoch(orbit, utc_days_);
    const double period_min = 1440 / orbit.elements().revolutions_a_day;
    const double reach_min = period_min * (from_ground_ ? 0.15 : 0.5);
    const auto now = orbit.state(minutes);
    if (!now) return;
    Tracer tracer(canvas_, from_ground_ ? 1.2F : 2, true);
    const auto point = [&](double later_min) {
      glm::dvec3 at_m = orbit.state(minutes + later_min).value_or(*now).position_m;
      const auto sunlight = static_cast<float>(sky::satellite_sunlight(at_m, to_sun_));
      if (from_ground_)
        at_m = turn_about({0, 0, 1}, -astro::spin_rad_day(astro::EarthRotation{}) * later_min / 1440) * at_m;
      const double strength = later_min <= 0 ? 1 + 0.4 * later_min / reach_min : 0.6;
      return Tracer::Point{
          seen_m(at_m), {glm::mix(shadowed_ink, sunlit_ink, sunlight), strength * (from_ground_ ? 0.5 : 1)}};
    };
    tracer.curve(point, -reach_min, 0, 90);
    tracer.curve(point, 1e-9, reach_min, 90);
    canvas_.add(tracer.take());
  }

  /// `charted` marks it even where it could not be seen.
  void draw_named(const assets::Satellite& satellite, bool charted) {
    const auto state = sky::satellite_state(satellite, utc_days_);
    if (!state) return;
    const Target target = sky::satellite_target(satellite.number);
    const bool is_target = target == canvas_.view.target;
    const glm::dvec3 point_m = seen_m(state->position_m);
    const double sunlight = sky::satellite_sunlight(state->position_m, to_sun_);
    const double excess = excess_of(satellite, state->position_m, sunlight);
    const float clear = canvas_.in_the_clear(point_m);
    const float presence = clear * (charted ? 1 : static_cast<float>(glm::smoothstep(2.0, 3.0, excess)));
    if (is_target || presence > 0) canvas_.add_object(target, point_m, 0, 20, presence <= 0);
    const auto at = canvas_.on_screen(point_m);
    if (!at || clear <= 0) return;
    const glm::vec3 ink =
        glm::mix(glm::mix(shadowed_ink, sunlit_ink, static_cast<float>(sunlight)), glm::vec3(1), 0.55F);
    if (excess > 0)
      canvas_.add(point_of_light(*at, excess, glm::vec3(1, 0.96F, 0.88F) * exposure_.tint(point_m) * clear));
    const float dot = charted ? clear * static_cast<float>(1 - glm::smoothstep(2.0, 4.0, excess)) : 0;
    if (dot > 0)
      canvas_.add(picture::Sprite{.at = *at,
                                  .sigma = is_target && !from_ground_ ? 2.0F : 1.2F,
                                  .halo = 0.04F,
                                  .peak = ink * (1.6F * dot)});
    if (presence <= 0 || !canvas_.view.shows(Layer::names)) return;
    canvas_.labels.push_back({.text = name_of(canvas_.library, target),
                              .at = *at,
                              .gap = 11,
                              .size = 12.5F,
                              .colour = {ink, 0.95F},
                              .priority = is_target ? rank::target : rank::body - 5,
                              .presence = presence,
                              .either_side = true,
                              .handle = target.packed()});
  }

  void draw_crowd(const assets::SatelliteSet& satellites, const std::vector<int>& named) {
    using astro::sgp4::Propagator;
    // From closer than this, a rough position would be some pixels out.
    const double exact_within_m = Propagator::rough_error_m * canvas_.camera().focal / 2;
    picture::Sprites dots;
    for (const assets::Satellite& satellite : satellites.all) {
      const Propagator* orbit = satellite.fresh_orbit(utc_days_);
      if (orbit == nullptr || std::ranges::count(named, satellite.number) > 0) continue;
      const double minutes = sky::minutes_since_epoch(*orbit, utc_days_);
      std::optional<glm::dvec3> at_m = orbit->rough_position_m(minutes);
      if (!at_m || is_far_behind_earth(*at_m)) continue;
      glm::dvec3 point_m = seen_m(*at_m);
      if (!canvas_.may_show(point_m, Propagator::rough_error_m * scale_)) continue;
      if (glm::distance(*at_m, eye_m_) < exact_within_m) {
        at_m = orbit->state(minutes).value_or(astro::StateVector{*at_m}).position_m;
        point_m = seen_m(*at_m);
      }
      const auto at = canvas_.on_screen(point_m);
      if (!at || canvas_.hides(point_m)) continue;
      const double sunlight = sky::satellite_sunlight(*at_m, to_sun_);
      const double excess = excess_of(satellite, *at_m, sunlight);
      // From far away, thousands in low orbits fall on a few pixels.
      const double orbit_px = earth_.radius_px * glm::length(*at_m) / astro::sgp4::earth_radius_m;
      const float strength = glm::mix(0.06F, 1.0F, fade(orbit_px, 20, 250)) * fade(earth_.radius_px, 1.5, 5);
      const glm::vec3 ink = glm::mix(shadowed_ink * 0.7F, sunlit_ink * 0.8F, static_cast<float>(sunlight));
      dots.sprites.push_back(excess > 3 ? point_of_light(*at, excess, sunlit_ink)
                                        : picture::Sprite{.at = *at, .sigma = 0.7F, .peak = ink * strength});
      if (strength < 0.3F) continue;
      canvas_.picture.objects.push_back({.id = fmt::format("sat:{}", satellite.number),
                                         .at = *at,
                                         .distance = glm::length(point_m),
                                         .importance = -10,
                                         .handle = sky::satellite_target(satellite.number).packed()});
    }
    canvas_.add(std::move(dots));
  }

 private:
  glm::dvec3 seen_m(const glm::dvec3& teme_m) const {
    return canvas_.lens.seen(centre_m_ + axes_ * teme_m * scale_);
  }

  /// A quick test, against a smaller Earth, which leaves those near the limb to the exact one.
  bool is_far_behind_earth(const glm::dvec3& teme_m) const {
    constexpr double core_m = 6.3e6;
    const glm::dvec3 sightline_m = teme_m - eye_m_;
    const double share =
        std::clamp(-glm::dot(eye_m_, sightline_m) / glm::dot(sightline_m, sightline_m), 0.0, 1.0);
    const glm::dvec3 lowest_m = eye_m_ + share * sightline_m;
    return glm::dot(lowest_m, lowest_m) < core_m * core_m;
  }

  /// Only from the ground does a satellite shine as it really would.
  double excess_of(const assets::Satellite& satellite, const glm::dvec3& teme_m, double sunlight) const {
    if (!from_ground_ || sunlight == 0) return 0;
    return exposure_.excess_mag(sky::satellite_magnitude(satellite, to_sun_, eye_m_ - teme_m) -
                                2.5 * std::log10(sunlight));
  }

  Canvas& canvas_;
  const Exposure& exposure_;
  const Solid& earth_;
  glm::dvec3
      centre_m_;  ///< The Earth's; for a rider without aberration, which would shift its own satellite.
  double utc_days_;
  glm::dmat3 axes_;
  double scale_;
  // On SGP4's axes, from the Earth's centre, at true scale.
  glm::dvec3 to_sun_;
  glm::dvec3 eye_m_;
  bool from_ground_;
};

}  // namespace

void draw_satellites(Canvas& canvas, const Exposure& exposure) {
  const ViewState& view = canvas.view;
  const auto satellites = canvas.library.satellites->near(view.time.utc_days);
  if (!satellites) return;
  const Solid& earth = canvas.body(sky::earth_target(canvas.library).index);
  SatellitePainter painter(canvas, exposure, earth);
  const bool shows_all = view.shows(Layer::satellites) && earth.radius_px > 1.5;

  std::vector<int> named;
  for (const Target& chosen : {view.target, view.anchor}) {
    if (chosen.kind == &sky::satellite_kind && std::ranges::count(named, sky::satellite_number(chosen)) == 0)
      named.push_back(sky::satellite_number(chosen));
  }
  const std::size_t chosen = named.size();
  if (painter.from_ground() || (shows_all && earth.radius_px > 60)) {
    for (const sky::FamousSatellite& famous : sky::famous_satellites()) {
      if (std::ranges::count(named, famous.number) == 0) named.push_back(famous.number);
    }
  }
  if (shows_all) painter.draw_crowd(*satellites, named);
  for (std::size_t i = 0; i < named.size(); ++i) {
    const assets::Satellite& satellite = *satellites->find(named[i]);
    const astro::sgp4::Propagator* orbit = satellite.fresh_orbit(view.time.utc_days);
    if (i < chosen && orbit != nullptr && view.shows(Layer::orbits)) painter.draw_orbit(*orbit);
    painter.draw_named(satellite, i < chosen || shows_all);
  }
}

}  // namespace orrery::scene::space
