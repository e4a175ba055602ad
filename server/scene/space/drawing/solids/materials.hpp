#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "render/picture/globe.hpp"
#include "server/scene/space/drawing/air/air_model.hpp"

namespace orrery::scene::space {

struct Solid;

/// What a body is drawn with. Nothing is read or worked out until it is first seen. The body must outlive it.
class Material {
 public:
  explicit Material(const assets::Body& body);

  /// In the season of that time.
  const picture::Surface& surface(double utc_days) const;
  const std::optional<picture::RingProfile>& rings() const { return rings_; }
  /// The ground under a deck of cloud that surface() shows; null for most.
  const picture::Texture& beneath() const { return beneath_; }
  /// The sunlight that shows its map well.
  float daylight() const { return daylight_; }
  /// Null when it has none. It reaches down to the surface of the solid's view.
  const AirModel* air(const Solid& solid) const;

 private:
  const assets::Body& body_;
  float daylight_ = 1.3F;
  picture::Surface surface_;
  picture::Texture beneath_;
  std::optional<picture::RingProfile> rings_;
  std::vector<picture::Surface> months_;  ///< Empty without seasons.
  /// Down to the ellipsoid, and to the lowest ground.
  mutable std::array<std::once_flag, 2> air_made_;
  mutable std::array<std::optional<AirModel>, 2> air_;
};

/// For picture::Grain.
picture::Texture grain_tile();

}  // namespace orrery::scene::space
