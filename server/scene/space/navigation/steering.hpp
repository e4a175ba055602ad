#pragma once

#include <optional>

#include <glm/vec2.hpp>

#include "render/picture/camera.hpp"
#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

/// Moves a view's camera as the hand does. Points are CSS pixels from the top left.
class Steering {
 public:
  Steering(const assets::Library& library, ViewState& view, const picture::Viewport& viewport)
      : library_(library), view_(view), viewport_(viewport) {}

  /// Whether looking round suits a drag better than orbiting does.
  bool prefers_look() const;
  /// Turns the camera so that the sky at `from` comes to `to`. Near the ground the horizon keeps its tilt.
  void look(const glm::dvec2& from, const glm::dvec2& to);
  /// Swings the camera round its anchor so that the ground at `from` comes to `to`.
  void orbit(const glm::dvec2& from, const glm::dvec2& to);
  /// Divides the height by `factor`, or the field when landed. What is under `at` stays there.
  void zoom(double factor, const std::optional<glm::dvec2>& at);
  void set_field(double fov_rad);
  /// Nose up, and anticlockwise.
  void pitch_and_roll(double pitch_rad, double roll_rad);

 private:
  picture::Camera camera() const;
  double off_centre_rad(const Target& body) const;
  bool in_view(const Target& body) const;
  bool looks_past_anchor() const;
  void zoom_field(double factor, const std::optional<glm::dvec2>& at);
  bool grab(const glm::dvec3& held_m, const glm::dvec2& to);
  void swing(const glm::dvec3& pivot_m, const glm::dvec3& pole, const glm::dvec3& from, const glm::dvec3& to);

  const assets::Library& library_;
  ViewState& view_;
  picture::Viewport viewport_;
};

/// Puts the target in the centre by the least turn, or with a level horizon when landed.
void face_target(const assets::Library& library, ViewState& view);

}  // namespace orrery::scene::space
