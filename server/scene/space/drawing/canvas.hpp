#pragma once

#include <optional>
#include <vector>

#include "render/picture/picture.hpp"
#include "server/scene/common/label_placer.hpp"
#include "server/scene/space/model/system.hpp"

namespace orrery::scene::space {

/// A body, or the star that the camera rides.
struct Solid {
  Target target;
  Seen seen;
  glm::dvec3 centre_m{0};  ///< From the camera.
  double distance_m = 0;
  double radius_px = 0;      ///< Equatorial, in CSS pixels, as if it were in the middle of the picture.
  picture::SphereView view;  ///< Its axis frame leans to the Sun.

  double altitude_m() const { return (view.distance - 1) * view.radius_m; }
  /// A direction of the world on the body's axes.
  glm::dvec3 on_body(const glm::dvec3& world) const { return world * seen.icrf_from_body; }
};

/// The label that wins a clash: the kind's rank, plus a part between -50 and 50 within the kind.
namespace rank {
inline constexpr double target = 700;
inline constexpr double compass = 600;
inline constexpr double body = 500;
inline constexpr double place = 400;
inline constexpr double star = 300;
inline constexpr double constellation = 200;
inline constexpr double grid = 100;
}  // namespace rank

/// One picture in the making. Points are metres from the camera, on ICRF axes.
struct Canvas {
  Canvas(const assets::Library& library, const Sight& sight, const picture::Viewport& viewport,
         picture::Detail detail);

  const picture::Camera& camera() const { return picture.camera; }
  bool still() const { return picture.detail == picture::Detail::still; }
  const Solid& body(int index) const { return solids[index]; }
  const Solid& anchor() const;
  /// From the camera to where the catalogue's positions count from.
  glm::dvec3 origin_m() const { return system.origin_m() - sight.offset_m; }

  /// Where a point falls, if that is within `margin` of the picture.
  std::optional<glm::dvec2> on_screen(const glm::dvec3& point_m, double margin = 0) const;
  /// Whether any of a sphere may be in the picture.
  bool may_show(const glm::dvec3& centre_m, double radius_m) const;
  /// 0 when a solid other than `own` hides the point, rising to 1 a few pixels clear of every limb.
  float in_the_clear(const glm::dvec3& point_m, const Solid* own = nullptr) const;

  /// The same for a caption of the sky that reaches so many pixels to the left and right of the point.
  float clear_for_caption(const glm::dvec3& point_m, double left, double right) const;

  void add(picture::Drawing drawing) { picture.drawings.push_back(std::move(drawing)); }
  void add_object(const Target& target, const glm::dvec3& point_m, double radius_px, double importance,
                  bool hidden);

  const assets::Library& library;
  const Sight& sight;
  System system;
  picture::Picture picture;
  std::vector<Solid> solids;            ///< The library's bodies in order, then the anchor if it is a star.
  std::vector<const Solid*> occluders;  ///< Those big enough to hide something in the picture.
  std::vector<WantedLabel> labels;
  double half_diagonal_rad = 0;
};

/// 0 at `from` and 1 at `to`, smooth in the ratio: for distances and sizes. `from` may be the larger.
float fade(double value, double from, double to);

/// 1 when a sun is so large in the picture that it is seen through a filter, which shows its surface.
inline float sun_filter(const Solid& sun) { return fade(sun.radius_px, 8, 60); }

}  // namespace orrery::scene::space
