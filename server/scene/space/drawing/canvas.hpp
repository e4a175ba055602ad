#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "render/picture/picture.hpp"
#include "server/scene/common/label_placer.hpp"
#include "server/scene/space/drawing/major_bodies.hpp"
#include "server/scene/space/model/view_state.hpp"

namespace orrery::assets {
class Shape;
}
namespace orrery::terrain {
class Skyline;
}

namespace orrery::scene::space {

/// A body, or something else that is seen as one, such as the star that the camera rides.
struct Solid {
  Target target;
  ApparentState seen;         ///< Its axes are those of its map, which may drift.
  glm::dvec3 centre_m{0};     ///< From the camera.
  glm::dvec3 sightline_m{0};  ///< The same through the lens: where the picture shows it.
  double distance_m = 0;
  /// To the limb, which orders solids rightly even when the camera stands on one.
  double depth_m = 0;
  double radius_px = 0;      ///< Equatorial, in CSS pixels, as if it were in the middle of the picture.
  picture::SphereView view;  ///< Through the lens. Its axis frame leans to the Sun.
  glm::dmat3 lensing{1};     ///< What the lens does to its disc.
  const assets::Shape* shape = nullptr;  ///< Its true one, if it is large enough in the picture to show that.
  double enlarged = 1;                   ///< How many times its true size that is drawn.

  /// Whether a point is inside it or behind it.
  bool hides(const glm::dvec3& point_m) const;

  /// Set when it is so large that it is drawn with its relief. `view` is then that of its lowest ground.
  const terrain::Land* land = nullptr;
  double ground_m = 0;  ///< Below the camera, above the surface of `view`.

  /// The Sun or another star.
  bool is_sun() const { return target.star() || target == sun_target; }
  double altitude_m() const { return std::max((view.distance - 1) * view.radius_m - ground_m, 0.05); }
  /// A direction of the world on the body's axes.
  glm::dvec3 on_body(const glm::dvec3& world) const { return world * seen.icrf_from_body; }
  /// The sightline to the limb on one side.
  glm::dvec3 limb_m(const glm::dvec3& towards) const;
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

/// One picture in the making. Points are metres from the camera, on ICRF axes. Whatever lies beyond the
/// anchor must have been through `lens` before it is projected or tested here.
class Canvas {
 public:
  Canvas(const assets::Library& library, const MajorBodies& majors, const ViewState& view,
         const picture::Viewport& viewport, picture::Detail detail);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  const picture::Camera& camera() const { return picture.camera; }
  bool still() const { return picture.detail == picture::Detail::still; }
  /// Worked out when first asked for.
  const Solid& body(int index) const;
  const Solid& anchor() const { return ridden_ ? *ridden_ : body(view.anchor.index); }
  Solid solid_of(const Target& target) const;
  /// Whether a body is the anchor or holds the target.
  bool is_chosen(int body) const;
  bool is_featured(int body) const { return majors.is_major(body) || is_chosen(body); }
  /// From the camera to where the catalogue's positions count from.
  const glm::dvec3& origin_m() const { return stars.sun_m; }

  /// Where a point falls, if that is within `margin` of the picture.
  std::optional<glm::dvec2> on_screen(const glm::dvec3& point_m, double margin = 0) const;
  /// The way on the screen that a point ahead goes when it moves `towards`, as a unit vector.
  glm::dvec2 screen_direction(const glm::dvec3& point_m, const glm::dvec3& towards) const;
  /// Whether any of a sphere may be in the picture.
  bool may_show(const glm::dvec3& centre_m, double radius_m) const;
  bool hides(const glm::dvec3& point_m) const;
  /// The angle from a solid's outline, with any mountains on it, to a direction; negative on the solid.
  double clearance_rad(const Solid& cover, const glm::dvec3& direction) const;
  /// 0 when a solid other than its `ground` hides the point, rising to 1 a few pixels clear of every limb.
  float in_the_clear(const glm::dvec3& point_m, const Solid* ground = nullptr) const;
  /// The same for the last of a solid to be hidden.
  float in_the_clear(const Solid& solid) const;
  /// The same for a caption of the sky that reaches so many pixels to the left and right of the point.
  float clear_for_caption(const glm::dvec3& point_m, double left, double right) const;

  void add(picture::Drawing drawing) { picture.drawings.push_back(std::move(drawing)); }
  /// Sprites that follow one another are one drawing.
  void add(const picture::Sprite& sprite);
  void add_object(const Target& target, const glm::dvec3& point_m, double radius_px, double importance,
                  bool hidden);

  const assets::Library& library;
  const MajorBodies& majors;
  const ViewState& view;
  System system;
  const Lens& lens;
  sky::StarFrame stars;
  picture::Picture picture;
  /// Above 1 for a chart or a dome with so many pixels that it will be seen smaller than on a screen.
  float mark_scale;
  double half_diagonal_rad;
  /// The cone that holds all that the lens brings into the picture.
  glm::dvec3 ahead;
  double reach_rad;
  std::vector<const Solid*> solids;     ///< Those that may bear on the picture, the farthest first.
  std::vector<const Solid*> occluders;  ///< Those big enough to hide something in it.
  std::vector<WantedLabel> labels;

 private:
  std::optional<int> target_body_;  ///< The target, or what it lies on.
  mutable std::unordered_map<int, Solid> bodies_;
  std::optional<Solid> ridden_;  ///< The anchor, if it is not a body.
  std::vector<const Solid*> ringed_;
  std::shared_ptr<terrain::Skyline> skyline_;  ///< Of the anchor, for a camera that is near its terrain.
};

/// From a body's centre to the edge of its rings or its air, at true scale.
double extent_m(const assets::Body& body);

/// Whether a body is in front of the Sun's face, where it is a dark speck and no point of light.
bool crosses_sun(const Canvas& canvas, const Solid& solid);

/// 0 at `from` and 1 at `to`, smooth in the ratio: for distances and sizes. `from` may be the larger.
float fade(double value, double from, double to);

/// 1 when a sun is so large in the picture that it is seen through a filter, which shows its surface.
inline float sun_filter(const Solid& sun) { return fade(sun.radius_px, 8, 60); }

}  // namespace orrery::scene::space
