#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "render/picture/globe.hpp"
#include "server/scene/space/drawing/air/air_model.hpp"

namespace orrery::scene::space {

/// What a body is drawn with. Nothing is read or worked out until it is first seen. The body must outlive it.
class Material {
 public:
  explicit Material(const assets::Body& body);

  const picture::Surface& surface() const { return surface_; }
  const std::optional<picture::RingProfile>& rings() const { return rings_; }
  /// The ground under a deck of cloud that surface() shows; null for most.
  const picture::Texture& beneath() const { return beneath_; }
  /// The sunlight that shows its map well.
  float daylight() const { return daylight_; }
  /// Null when it has none.
  const AirModel* air() const;

 private:
  const assets::Body& body_;
  float daylight_ = 1.3F;
  picture::Surface surface_;
  picture::Texture beneath_;
  std::optional<picture::RingProfile> rings_;
  mutable std::once_flag air_made_;
  mutable std::optional<AirModel> air_;
};

/// For picture::Grain.
picture::Texture grain_tile();

}  // namespace orrery::scene::space
