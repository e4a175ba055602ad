#include "server/scene/globe/painter.hpp"

#include <algorithm>
#include <cmath>

#include "render/picture/picture.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/easing.hpp"
#include "server/scene/common/label_placer.hpp"
#include "server/scene/common/starlight.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/globe/eclipse_map.hpp"

namespace orrery::scene::globe {
namespace {

picture::Sprites star_field(const assets::Library& library, double days, const picture::Picture& picture) {
  // Fewer in a small picture, and none where one would be as large as a continent.
  const double side = std::min(picture.viewport.width, picture.viewport.height);
  const double limit_mag = std::min(7.4, 7.4 + 1.2 * std::log2(side / 600)) - 8 * (1 - eased(side, 32, 96));
  picture::Sprites stars;
  for (const assets::Star& star : library.stars) {
    if (star.magnitude >= limit_mag - 0.8) break;
    const auto at = picture.camera.project(star.position_at(days));
    if (!at || !picture.camera.sees(*at, 20)) continue;
    stars.sprites.push_back(
        point_of_light(*at, limit_mag - star.magnitude, black_body_colour(star.temperature_k)));
  }
  return stars;
}

/// Every 30 degrees, with the equator and the prime meridian stronger.
picture::Lines graticule(const picture::GlobeShape& shape) {
  constexpr int step_deg = 3;
  picture::Lines lines;
  const auto add = [&](const picture::GlobeShape::Seen& from, const picture::GlobeShape::Seen& to,
                       bool chief) {
    if (from.facing <= 0 && to.facing <= 0) return;
    const auto colour = [&](double facing) {
      return glm::vec4(0.85, 0.92, 1, (chief ? 0.55 : 0.3) * eased(facing, 0, 0.3));
    };
    lines.segments.push_back({from.at, to.at, colour(from.facing), colour(to.facing)});
  };
  for (int latitude = -60; latitude <= 60; latitude += 30) {
    const auto at = [&](int east) { return shape.project(latitude * astro::degree, east * astro::degree); };
    for (int east = -180; east < 180; east += step_deg) add(at(east), at(east + step_deg), latitude == 0);
  }
  for (int longitude = -180; longitude < 180; longitude += 30) {
    const auto at = [&](int north) {
      return shape.project({north * astro::degree, longitude * astro::degree});
    };
    for (int north = -90; north < 90; north += step_deg) add(at(north), at(north + step_deg), longitude == 0);
  }
  return lines;
}

std::vector<WantedLabel> place_names(const assets::Body& body, const picture::GlobeShape& shape) {
  constexpr double ground_per_name_px2 = 22'000;
  const auto count =
      std::min(static_cast<std::size_t>(4 * astro::pi * shape.radius * shape.radius / ground_per_name_px2),
               body.places.size());
  std::vector<WantedLabel> labels;
  for (const assets::Place& place : std::span(body.places).first(count)) {
    const auto seen =
        shape.project({place.latitude_deg * astro::degree, place.longitude_deg * astro::degree});
    labels.push_back({.text = place.name,
                      .at = seen.at,
                      .colour = {1, 1, 1, 0.92},
                      .priority = place.diameter_m,
                      .presence = static_cast<float>(eased(seen.facing, 0.15, 0.45))});
  }
  return labels;
}

}  // namespace

/// The planet stands in the true sky of its date, turned on its axis until the Sun is at the pose's hour.
/// So the spin leaves the stars still.
picture::Camera sky_camera(const State& state, const Pose& pose, const picture::GlobeShape& shape,
                           const picture::Viewport& viewport) {
  constexpr double field_rad = 60 * astro::degree;
  const double utc_days = state.clock.utc_days();
  const double spun_rad =
      state.atlas->sun_over(*state.planet, utc_days).longitude_rad - pose.sun.longitude_rad;
  const glm::dmat3 icrf_from_body =
      astro::icrf_from_body(state.planet->body->rotation, astro::Instant::from_utc(utc_days)) *
      turn_about({0, 0, 1}, spun_rad);
  return picture::Camera::with_field(icrf_from_body * shape.body_from_eye(), field_rad, viewport);
}

picture::GlobeShape lay_out(const Pose& pose, double flatness, const picture::Viewport& viewport) {
  const double side = std::min(viewport.width, viewport.height);
  const double roomy = eased(side, 64, 320);
  const double globe_radius = side / 2 * (1 - 0.2 * roomy);
  const double map_radius =
      std::min(viewport.width * (1 - 0.05 * roomy) / 2, viewport.height * (1 - 0.2 * roomy)) /
      picture::mollweide_axes.x;
  const double radius = pose.zoom * glm::mix(globe_radius, map_radius, flatness);
  // A map that is taller than the picture slides up and down with the view.
  const double half_height = radius * picture::mollweide_axes.y;
  const double slack = std::max(half_height - map_radius * picture::mollweide_axes.y, 0.0);
  const double slide =
      std::clamp(picture::to_mollweide({pose.middle.latitude_rad, 0}).y * half_height, -slack, slack);
  return {.centre = {viewport.width / 2, viewport.height / 2 + slide * flatness * flatness},
          .radius = radius,
          .middle = pose.middle,
          .roll_rad = std::remainder(pose.roll_rad, 2 * astro::pi),
          .flatness = flatness};
}

picture::Picture paint(const State& state, const Pose& pose, double flatness,
                       const picture::Viewport& viewport, picture::Detail detail) {
  const Planet& planet = *state.planet;
  const picture::GlobeShape shape = lay_out(pose, flatness, viewport);
  picture::Picture picture{.viewport = viewport,
                           .detail = detail,
                           .camera = sky_camera(state, pose, shape, viewport),
                           .font = state.atlas->font()};
  if (state.shows(Layer::stars))
    picture.drawings.emplace_back(star_field(state.atlas->library(), state.clock.utc_days(), picture));
  picture.drawings.emplace_back(picture::MappedGlobe{.shape = shape,
                                                     .map = planet.map,
                                                     .alpha = planet.alpha,
                                                     .to_sun = pose.sun.direction(),
                                                     .night = state.shows(Layer::night) ? 1.0F : 0.0F,
                                                     .air = planet.air});
  if (state.shows(Layer::grid)) picture.drawings.emplace_back(graticule(shape));
  if (state.shows(Layer::eclipse_path)) picture.drawings.emplace_back(eclipse_lines(state, shape));
  if (state.shows(Layer::names)) place_labels(place_names(*planet.body, shape), picture);
  picture.objects.push_back({.id = "globe/" + planet.body->slug,
                             .at = shape.centre,
                             .radius = shape.radius * glm::mix(1.0, picture::mollweide_axes.x, flatness)});
  return picture;
}

}  // namespace orrery::scene::globe
