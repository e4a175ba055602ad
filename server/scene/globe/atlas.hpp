#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "render/picture/font.hpp"
#include "render/picture/mapped_globe.hpp"
#include "server/assets/library.hpp"

namespace orrery::scene::globe {

/// A body that has a map.
struct Planet {
  const assets::Body* body = nullptr;
  picture::Texture map;
  picture::Surface::Alpha alpha = picture::Surface::Alpha::nothing;
  glm::vec3 air{0};
};

/// What all views of the globe share. Maps are read when first drawn.
class Atlas {
 public:
  explicit Atlas(std::shared_ptr<const assets::Library> library);

  /// Throws protocol::Error "unknown_target".
  const Planet& planet(std::string_view slug) const;

  /// Where the Sun is overhead.
  picture::GlobePoint sun_over(const Planet& planet, double utc_days) const;
  /// How far north and south the Sun goes in a year.
  double tilt_rad(const Planet& planet, double utc_days) const;

  const assets::Library& library() const { return *library_; }
  const std::shared_ptr<const picture::Font>& font() const { return font_; }

 private:
  std::shared_ptr<const assets::Library> library_;
  std::shared_ptr<const picture::Font> font_;
  std::vector<Planet> planets_;
};

}  // namespace orrery::scene::globe
