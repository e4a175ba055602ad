#pragma once

#include <vector>

#include "render/picture/image.hpp"
#include "server/assets/landscapes/plan.hpp"

namespace orrery::assets {

/// A landscape's files, decoded: what it shows in each direction. The plan must outlive it.
class Surroundings {
 public:
  enum class Reading : unsigned char { whole, outline };  ///< An outline may lack the colours.

  /// A JPEG takes its alpha from NAME-mask.png, if that is beside it. Throws protocol::Error.
  Surroundings(const LandscapePlan& plan, Reading reading);

  /// How many columns, all round, hold its detail.
  int width() const;
  /// As picture::Landscape wants it.
  picture::Image panorama(int width, double top_deg) const;

 private:
  /// From 0 to 255, with premultiplied alpha.
  glm::vec4 seen(const LandscapePlan::Spherical& layout, double azimuth_deg, double elevation_deg) const;
  glm::vec4 seen(const LandscapePlan::Fisheye& layout, double azimuth_deg, double elevation_deg) const;
  glm::vec4 seen(const LandscapePlan::Strips& layout, double azimuth_deg, double elevation_deg) const;
  glm::vec4 seen(const LandscapePlan::Polygon& layout, double azimuth_deg, double elevation_deg) const;

  const LandscapePlan& plan_;
  std::vector<picture::Image> pictures_;
  std::vector<glm::dvec2> skyline_;
  glm::vec4 ground_{0, 0, 0, 255};  ///< Below the pictures.
};

}  // namespace orrery::assets
