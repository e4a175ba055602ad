#pragma once

#include "render/picture/image.hpp"

/// The form in which a Mollweide map is read: its own rows, each spread from the ellipse to the full width.
/// A filter then never reaches outside the ellipse, wraps at the date line, and blends two rows at one
/// longitude. Towards the poles a row is smoothed to its own height, so that nothing sparkles or pinches.
namespace orrery::picture {

/// The ellipse must touch all four sides of the map.
Image rows_of_mollweide(const Image& map);
/// As wide as the map, and `height` high.
Image rows_of_equirectangular(const Image& map, int height);

}  // namespace orrery::picture
