#include "server/scene/common/turning.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"

namespace orrery::scene {

glm::dvec3 across(const glm::dvec3& axis, const glm::dvec3& toward) {
  const glm::dvec3 unit = glm::normalize(axis);
  glm::dvec3 side = glm::cross(unit, toward);
  if (glm::length(side) <= 1e-14 * glm::length(toward)) {
    side = glm::cross(unit, std::abs(unit.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0));
  }
  return glm::normalize(glm::cross(side, unit));
}

glm::dmat3 turn_about(const glm::dvec3& axis, double angle_rad) {
  return glm::mat3_cast(glm::angleAxis(angle_rad, glm::normalize(axis)));
}

glm::dmat3 turn_between(const glm::dvec3& from, const glm::dvec3& to, double share) {
  return turn_about(glm::cross(from, across(from, to)), share * angle_between(from, to));
}

glm::dmat3 facing(const glm::dvec3& forward, const glm::dvec3& up) {
  const glm::dvec3 back = -glm::normalize(forward);
  const glm::dvec3 top = across(back, up);
  return {glm::cross(top, back), top, back};
}

glm::dmat3 straightened(const glm::dmat3& world_from_eye) {
  return facing(forward_of(world_from_eye), world_from_eye[1]);
}

glm::dmat3 turned_level(const glm::dmat3& world_from_eye, const glm::dvec3& from, const glm::dvec3& to,
                        const glm::dvec3& vertical) {
  const glm::dvec3 forward = forward_of(world_from_eye);
  const glm::dvec3 zenith = glm::normalize(vertical);
  // Looking straight up or down, only the top of the picture tells which way the eye is heading.
  const double rise = glm::dot(forward, zenith);
  const glm::dvec3 ahead = across(zenith, forward - 1e-9 * rise * world_from_eye[1]);
  const glm::dvec3 right = glm::cross(ahead, zenith);
  const auto elevation = [&](const glm::dvec3& v) {
    return std::atan2(glm::dot(v, zenith), glm::dot(v, ahead));
  };

  const glm::dvec3 held = glm::normalize(from);
  const glm::dvec3 goal = glm::normalize(to);
  const double reach = glm::length(glm::cross(held, right));
  const double near_side = std::asin(std::clamp(glm::dot(goal, zenith) / reach, -1.0, 1.0));
  const double wanted = glm::dot(held, ahead) >= -1e-9 ? near_side : astro::pi - near_side;
  const double pitch = std::clamp(std::remainder(wanted - elevation(held), 2 * astro::pi),
                                  -astro::pi / 2 - elevation(forward), astro::pi / 2 - elevation(forward));
  const glm::dmat3 pitched = turn_about(right, pitch);

  const glm::dvec3 heading = across(zenith, pitched * held);
  const double swing = std::atan2(glm::dot(glm::cross(heading, goal), zenith), glm::dot(heading, goal));
  return straightened(turn_about(zenith, swing) * pitched * world_from_eye);
}

}  // namespace orrery::scene
