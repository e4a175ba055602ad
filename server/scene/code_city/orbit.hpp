#pragma once

#include <optional>

#include <glm/vec3.hpp>

#include "protocol/link.hpp"
#include "render/picture/camera.hpp"
#include "server/city/model.hpp"

namespace orrery::scene::code_city {

struct Box {
  glm::vec3 low{0};
  glm::vec3 high{0};
};

/// A part of the picture, in shares of its width and height from the top left.
struct ScreenRect {
  bool operator==(const ScreenRect&) const = default;

  glm::dvec2 low{0};
  glm::dvec2 high{1};
};

/// A box, in the middle of a rect. It fills that share of the picture, or less where the rect is too small.
struct Framing {
  Box box;
  double share = 1;
  ScreenRect rect;
  double least_distance = 0;
};

/// A level camera that looks at a pivot. Azimuth 0 stands towards +z of it, and 90 degrees towards +x.
/// The pivot may lie under the ground, which lifts the city in the picture; the eye never does.
struct Orbit {
  static constexpr double field_deg = 50;

  glm::dvec3 eye() const;
  picture::Camera camera(const picture::Viewport& viewport) const;

  void turn(double azimuth_step_rad, double elevation_step_rad);
  /// Slides along the ground, so that what was at `from` in the picture is at `to`.
  void pan(const glm::dvec2& from, const glm::dvec2& to, const picture::Viewport& viewport);
  /// Goes towards a point, which keeps its place in the picture.
  void zoom(double factor, const glm::dvec3& towards, const city::Model& model);
  /// Where the ray through a point meets the pivot's level or the ground, or a point far along it.
  glm::dvec3 level_point(const glm::dvec2& at, const picture::Viewport& viewport) const;
  void keep_near(const city::Model& model);

  /// From the same side.
  Orbit framing(const Framing& shot, const picture::Viewport& viewport) const;

  glm::dvec3 pivot{0};
  double distance = 100;
  double azimuth_rad = 0;
  double elevation_rad = 0.6;
};

Orbit home_orbit(const city::Model& model, const picture::Viewport& viewport);
/// On a long way it rises, so that both ends come into view.
Orbit between(const Orbit& from, const Orbit& to, double share);

/// `@x,y,z;d=;az=;el=`. What the link leaves out comes from `otherwise`. Throws protocol::Error.
Orbit read_orbit(const protocol::Link& link, Orbit otherwise);
void write_orbit(protocol::Link& link, const Orbit& orbit);

}  // namespace orrery::scene::code_city
