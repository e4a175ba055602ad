#include "server/scene/code_city/orbit.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include <glm/trigonometric.hpp>

#include "server/scene/common/easing.hpp"

namespace orrery::scene::code_city {
namespace {

constexpr double lowest_rad = 0.02;
constexpr double highest_rad = std::numbers::pi / 2;
constexpr double deepest_share = 0.5;  ///< Of the line of sight that may lie under the ground.
constexpr double nearest = 3;
constexpr double farthest = 1e8;

glm::dmat3 world_from_eye(const Orbit& orbit) {
  const glm::dvec3 right{std::cos(orbit.azimuth_rad), 0, -std::sin(orbit.azimuth_rad)};
  const double level = std::cos(orbit.elevation_rad);
  const glm::dvec3 back{-right.z * level, std::sin(orbit.elevation_rad), right.x * level};
  return {right, glm::cross(back, right), back};
}

double side_of(const city::Model& model) {
  return std::max({model.city().bounds.width, model.city().bounds.depth, 1.0F});
}

/// The least distance from the pivot at which the box keeps within a share of the picture.
double distance_to_fit(const Orbit& orbit, const Box& box, const glm::dvec2& share,
                       const picture::Viewport& viewport) {
  const picture::Camera camera = orbit.camera(viewport);
  const glm::dvec2 slope = camera.centre / camera.focal * share;
  double distance = nearest;
  for (unsigned i = 0; i < 8; ++i) {
    const glm::dvec3 corner = glm::mix(box.low, box.high, glm::bvec3(i & 1U, i & 2U, i & 4U));
    const glm::dvec3 seen = (corner - orbit.pivot) * camera.world_from_eye;
    distance = std::max({distance, seen.z + std::abs(seen.x) / slope.x, seen.z + std::abs(seen.y) / slope.y});
  }
  return std::min(distance, farthest);
}

}  // namespace

glm::dvec3 Orbit::eye() const { return pivot + distance * world_from_eye(*this)[2]; }

picture::Camera Orbit::camera(const picture::Viewport& viewport) const {
  return picture::Camera::with_field(world_from_eye(*this), glm::radians(field_deg), viewport);
}

void Orbit::turn(double azimuth_step_rad, double elevation_step_rad) {
  azimuth_rad = std::remainder(azimuth_rad + azimuth_step_rad, 2 * std::numbers::pi);
  const double before = std::sin(std::max(elevation_rad, lowest_rad));
  elevation_rad = std::clamp(elevation_rad + elevation_step_rad, lowest_rad, highest_rad);
  if (pivot.y < 0) pivot.y = std::max(pivot.y / before, -deepest_share * distance) * std::sin(elevation_rad);
}

glm::dvec3 Orbit::level_point(const glm::dvec2& at, const picture::Viewport& viewport) const {
  constexpr double reach = 4;
  const glm::dvec3 ray = camera(viewport).ray(at);
  const double height = eye().y - std::max(pivot.y, 0.0);
  return eye() + ray * (height / std::max(-ray.y, height / (reach * distance)));
}

void Orbit::pan(const glm::dvec2& from, const glm::dvec2& to, const picture::Viewport& viewport) {
  pivot += (level_point(from, viewport) - level_point(to, viewport)) * glm::dvec3(1, 0, 1);
}

void Orbit::zoom(double factor, const glm::dvec3& towards, const city::Model& model) {
  // The pivot first slides along the line of sight to that point's level, which changes nothing on screen.
  const glm::dvec3 back = world_from_eye(*this)[2];
  const double slide = (std::max(towards.y, 0.0) - pivot.y) / back.y;
  if (std::abs(slide) < 0.7 * distance) {
    pivot += back * slide;
    distance -= slide;
  }
  const double most = std::max(8 * (side_of(model) + model.highest_roof()), distance);
  const double scale = std::clamp(distance / factor, std::min(nearest, distance), most) / distance;
  pivot = towards + (pivot - towards) * scale;
  distance *= scale;
  keep_near(model);
}

void Orbit::keep_near(const city::Model& model) {
  const glm::dvec3 slack = glm::dvec3(1, 0, 1) * (side_of(model) + model.highest_roof());
  distance = std::clamp(distance, nearest / 4, farthest);
  pivot = glm::clamp(pivot, glm::dvec3(model.ground().low.x, -farthest, model.ground().low.z) - slack,
                     glm::dvec3(model.ground().high.x, model.highest_roof(), model.ground().high.z) + slack);
  turn(0, 0);
}

Orbit Orbit::framing(const Framing& shot, const picture::Viewport& viewport) const {
  constexpr double over_the_neighbours_rad = 0.7;
  Orbit framed = *this;
  framed.pivot = (shot.box.low + shot.box.high) / 2.0F;
  framed.elevation_rad = std::max(elevation_rad, over_the_neighbours_rad);
  const glm::dvec2 share = glm::min((shot.rect.high - shot.rect.low) * std::max(shot.share, 0.7), shot.share);
  framed.distance =
      std::clamp(shot.least_distance, distance_to_fit(framed, shot.box, share, viewport), farthest);
  const picture::Camera seen = framed.camera(viewport);
  const glm::dvec2 aside =
      (shot.rect.low + shot.rect.high - 1.0) * seen.centre / seen.focal * framed.distance;
  framed.pivot += seen.up() * aside.y - seen.right() * aside.x;
  framed.turn(0, 0);
  return framed;
}

Orbit home_orbit(const city::Model& model, const picture::Viewport& viewport) {
  const glm::dvec3 offset{-0.35, 0.65, 0.95};
  Orbit orbit{model.top_of(static_cast<std::uint32_t>(model.city().elements.size())),
              side_of(model) * glm::length(offset), std::atan2(offset.x, offset.z),
              std::asin(offset.y / glm::length(offset))};
  // From that side, the ground and the tallest roof are fitted between the page's top bars and the legend.
  const auto& [low, high] = Box{model.ground().low, model.ground().high};
  const std::array<glm::dvec3, 5> outline{{{low.x, 0, low.z},
                                           {high.x, 0, low.z},
                                           {low.x, 0, high.z},
                                           {high.x, 0, high.z},
                                           model.top_of(model.tallest())}};
  const glm::dvec2 size{viewport.width, viewport.height};
  orbit.distance =
      std::max(orbit.distance,
               distance_to_fit(orbit, {low, {high.x, model.highest_roof(), high.z}}, {1, 1}, viewport));
  for (int round = 0; round < 24; ++round) {
    const picture::Camera camera = orbit.camera(viewport);
    glm::dvec2 least(farthest);
    glm::dvec2 most(-farthest);
    for (const glm::dvec3& point : outline) {
      const glm::dvec2 at = camera.project(point - orbit.eye()).value_or(size);
      least = glm::min(least, at);
      most = glm::max(most, at);
    }
    const glm::dvec2 filled = (most - least) / (size * glm::dvec2(0.94, 0.72));
    const glm::dvec2 off = (least + most) / 2.0 - size * glm::dvec2(0.5, 0.53);
    orbit.pivot += (camera.right() * off.x - glm::dvec3(0, off.y, 0)) * (orbit.distance / camera.focal / 3);
    orbit.distance *= std::clamp(std::sqrt(std::max(filled.x, filled.y)), 0.9, 1.1);
  }
  orbit.keep_near(model);
  return orbit;
}

Orbit between(const Orbit& from, const Orbit& to, double share) {
  const double rise =
      std::max(0.0, 0.8 * glm::distance(from.pivot, to.pivot) - std::max(from.distance, to.distance));
  // The pivot moves most while the camera is farthest, so that the ground passes at an even pace.
  const double distance = mix_ratio(from.distance, to.distance, share);
  const bool zooms = std::abs(std::log(to.distance / from.distance)) > 1e-3;
  const double travelled = zooms ? (distance - from.distance) / (to.distance - from.distance) : share;
  return {glm::mix(from.pivot, to.pivot, travelled), distance + 4 * travelled * (1 - travelled) * rise,
          from.azimuth_rad + share * std::remainder(to.azimuth_rad - from.azimuth_rad, 2 * std::numbers::pi),
          glm::mix(from.elevation_rad, to.elevation_rad, share)};
}

Orbit read_orbit(const protocol::Link& link, Orbit otherwise) {
  Orbit& orbit = otherwise;
  if (link.position) {
    const std::vector<double> xyz = protocol::read_numbers("the position", *link.position, 3);
    orbit.pivot = glm::clamp(glm::dvec3(xyz[0], xyz[1], xyz[2]), -farthest, farthest);
  }
  if (const auto text = link.key("d"))
    orbit.distance = protocol::read_number("d", *text, nearest / 4, farthest);
  if (const auto text = link.key("az"))
    orbit.azimuth_rad = glm::radians(protocol::read_number("az", *text, -360, 360, "deg"));
  if (const auto text = link.key("el"))
    orbit.elevation_rad = glm::radians(protocol::read_number("el", *text, 0, 90, "deg"));
  orbit.turn(0, 0);
  return orbit;
}

void write_orbit(protocol::Link& link, const Orbit& orbit) {
  const int decimals = protocol::decimals_for(orbit.distance * 2e-5, 1);
  const auto length = [&](double value) { return protocol::write_number(value, decimals); };
  link.position = length(orbit.pivot.x) + "," + length(orbit.pivot.y) + "," + length(orbit.pivot.z);
  link.keys.emplace_back("d", length(orbit.distance));
  link.keys.emplace_back("az", protocol::write_number(glm::degrees(orbit.azimuth_rad), 3));
  link.keys.emplace_back("el", protocol::write_number(glm::degrees(orbit.elevation_rad), 3));
}

}  // namespace orrery::scene::code_city
