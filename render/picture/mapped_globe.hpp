#pragma once

#include <glm/mat3x3.hpp>

#include "render/picture/globe.hpp"
#include "render/picture/mollweide.hpp"

namespace orrery::picture {

/// A sphere seen along parallel rays, its flat Mollweide map, or any stage between them.
struct GlobeShape {
  glm::dvec2 centre{0};
  double radius = 1;    ///< CSS pixels to a radian of the ground.
  GlobePoint middle;    ///< What faces the viewer. The flat map keeps only its longitude.
  double roll_rad = 0;  ///< Anticlockwise. The flat map has none.
  double flatness = 0;  ///< 0 is the sphere and 1 the map.

  struct Seen {
    glm::dvec2 at{0};
    double facing = 1;  ///< The cosine between the ground's normal and the viewer; negative on the far side.
  };
  /// `east_rad` is from the middle meridian, and within half a turn of it.
  Seen project(double latitude_rad, double east_rad) const;
  Seen project(const GlobePoint& point) const;

  /// The eye looks along -z, with x to the right and y up.
  glm::dmat3 body_from_eye() const;
};

/// A planet painted from a Mollweide map. Vectors are on the body's axes.
struct MappedGlobe {
  GlobeShape shape;
  Texture map;  ///< As mollweide_rows.hpp makes it.
  Surface::Alpha alpha = Surface::Alpha::nothing;
  glm::vec3 to_sun{1, 0, 0};
  float night = 1;   ///< With 0 it is day everywhere.
  glm::vec3 air{0};  ///< The light that it scatters at the limb.
};

}  // namespace orrery::picture
