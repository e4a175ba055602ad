#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include "render/picture/camera.hpp"

namespace orrery::scene {

/// A simple shape in place of what a picture shows near by, in a frame and a unit of its own. Through it a
/// page maps an earlier frame to a later camera.
struct StandIn {
  /// An ellipsoid about the origin.
  struct Ball {
    glm::dvec3 radii{1};
    double halo = 1;  ///< In radii: how far the air or the glow reaches, which keeps to the outline.
  };
  /// What is flat: rings, orbits, a city's ground.
  struct Plane {
    glm::dvec3 centre{0};
    glm::dvec3 normal{0, 0, 1};
    double inner = 0;
    double outer = 1e30;
  };

  std::uint64_t id = 0;  ///< Those with one id share a frame.
  picture::Camera camera;
  glm::dvec3 eye{0};
  std::optional<Ball> ball;
  std::optional<Plane> plane;
};

/// A Mollweide map, which slides along its parallels.
struct FlatMap {
  glm::dvec2 centre{0};
  double half_width = 1;
  double longitude_rad = 0;  ///< Of its middle.
};

/// A view's camera, and enough of what it sees to move a picture with it.
struct Viewpoint {
  picture::Camera sky;  ///< For all that nothing stands in for, which is taken to be infinitely far.
  std::optional<StandIn> near;
  std::optional<FlatMap> map;
  bool warps = true;  ///< False when no camera explains the picture, so frames are shown as they come.
};

/// `normal`, leant towards the eye if that would see the plane from less than `least_rad` above it. Edge on,
/// a plane explains nothing of what stands out from it.
inline glm::dvec3 leant_towards(glm::dvec3 normal, const glm::dvec3& to_eye, double least_rad) {
  const glm::dvec3 out = glm::normalize(to_eye);
  if (glm::dot(normal, out) < 0) normal = -normal;
  const double sine = glm::dot(normal, out);
  if (sine >= std::sin(least_rad)) return normal;
  return glm::normalize(normal - out * sine) * std::cos(least_rad) + out * std::sin(least_rad);
}

}  // namespace orrery::scene
