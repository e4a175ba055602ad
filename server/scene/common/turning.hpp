#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>

#include "server/astro/angles.hpp"

/// Orientations are world_from_eye: the eye looks along -z, with x to the right and y up. Directions may
/// have any length but zero.
namespace orrery::scene {

inline glm::dvec3 forward_of(const glm::dmat3& world_from_eye) { return -world_from_eye[2]; }

using astro::angle_between;
/// The unit vector at right angles to `axis` that is nearest to `toward`; any one, if the two are parallel.
glm::dvec3 across(const glm::dvec3& axis, const glm::dvec3& toward);

glm::dmat3 turn_about(const glm::dvec3& axis, double angle_rad);
/// The shortest turn that takes `from` to `to`, or a share of it.
glm::dmat3 turn_between(const glm::dvec3& from, const glm::dvec3& to, double share = 1);
glm::dmat3 facing(const glm::dvec3& forward, const glm::dvec3& up);
/// Clears the rounding that many turns leave.
glm::dmat3 straightened(const glm::dmat3& world_from_eye);

/// Pitches and then swings about `vertical`, so that the horizon keeps its tilt, until what the eye saw along
/// `from` lies along `to`. It stops at the zenith and the nadir.
glm::dmat3 turned_level(const glm::dmat3& world_from_eye, const glm::dvec3& from, const glm::dvec3& to,
                        const glm::dvec3& vertical);

}  // namespace orrery::scene
