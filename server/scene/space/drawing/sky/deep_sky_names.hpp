#pragma once

#include "server/assets/deep_sky.hpp"
#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// A deep-sky object as the camera has it.
struct DeepSight {
  int index = 0;
  glm::dvec3 point_m{0};  ///< Through the lens.
  double radius_px = 0;
  double magnitude = 0;
  double excess_mag = 0;  ///< Over the faintest that shows, at its size.
  float sure = 1;         ///< Falls to 0 where the picture does not have it at that point.
};

/// Names, marks and lists the deep-sky objects of one picture. A wide field from space has none but the
/// target.
class DeepNames {
 public:
  DeepNames(Canvas& canvas, const Exposure& exposure);

  void add(const DeepSight& sight);
  /// From far outside, ours is one galaxy among the others.
  void add_milky_way(picture::Sprites& points);
  /// The rings round what is too small or too faint to find.
  void draw_marks();

  bool has_chosen_group() const { return group_ != nullptr; }
  bool is_in_chosen_group(const assets::DeepObject& object) const {
    return group_ != nullptr && group_->holds(object);
  }

 private:
  float wanted(const assets::DeepObject& object, const DeepSight& sight) const;
  void add_ring(const glm::vec2& at, float radius_px, const glm::vec4& colour);

  Canvas& canvas_;
  const Exposure& exposure_;
  const assets::DeepSky& catalogue_;
  const assets::DeepObject* group_ =
      nullptr;  ///< The target, if it is one and the camera has left the galaxy.
  double travelled_ly_;
  double field_deg_;
  float undistracted_ =
      1;  ///< 0 while the target looms so large that far things should not be named over it.
  picture::Lines rings_;
};

}  // namespace orrery::scene::space
