#pragma once

#include <optional>
#include <vector>

#include "server/scene/space/drawing/air/air_model.hpp"
#include "server/scene/space/drawing/air/night_glow.hpp"
#include "server/scene/space/drawing/canvas.hpp"

namespace orrery::scene::space {

/// One body's air, in this picture's sunlight and from this camera.
class LitAir {
 public:
  LitAir(const AirModel& model, const Canvas& canvas, const Solid& solid);

  const Solid& solid() const { return solid_; }
  /// 1 on the ground and 0 from space.
  float immersion() const { return immersion_; }
  /// The sky overhead, as a share of its light at noon from the ground.
  double sky_level() const { return sky_level_; }
  const NightGlow& night_glow() const { return night_glow_; }
  /// How much the eye, adapting, brightens the ground and the air.
  const glm::vec3& ground_gain() const { return ground_gain_; }

  /// Of light from far away, along a direction of the world.
  glm::vec3 transmittance(const glm::dvec3& direction) const;
  picture::Sky sky(float sunlight) const;
  picture::GroundHaze ground_haze(float sunlight) const;
  picture::TerrainHaze terrain_haze(float sunlight) const;

 private:
  /// The camera's frame has z up and the Sun in the x-z plane.
  struct Ray {
    AirModel::Path path;
    float cosine = 1;
  };
  Ray ray(double radius, double cosine, int steps, double reach = 1e30) const;
  glm::vec3 light_along(const Ray& ray, float azimuth_cosine, const glm::vec2& sun, bool shadowed) const;
  double mean_sky(double radius, const glm::vec2& sun, bool shadowed) const;
  void add_row(picture::HazeTable& table, double cosine, float gain, const glm::vec3& floor) const;
  glm::vec3 shown_along(const Ray& ray, int column, int columns, float gain, const glm::vec3& glow) const;
  picture::HazeTable empty_table() const;

  const AirModel& model_;
  const Solid& solid_;
  bool detailed_;
  bool small_;  ///< In real pixels.
  glm::vec3 zenith_depth_;
  glm::dvec3 to_sun_;                     ///< On the body's axes.
  glm::vec2 sun_;                         ///< Its x and z in the camera's frame.
  std::vector<picture::Shadow> shadows_;  ///< Only when the camera is in the air.
  float immersion_;
  double sky_level_ = 0;
  NightGlow night_glow_;
  glm::vec3 ground_gain_{1};
  float sky_gain_ = 1;
};

}  // namespace orrery::scene::space
