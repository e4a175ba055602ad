#pragma once

#include <string_view>

namespace orrery::picture {

/// A picture is laid out in CSS pixels and drawn into any number of real ones.
struct Viewport {
  double width = 1280;
  double height = 720;
  int width_px = 1280;
  int height_px = 720;
  double text_scale = 1;      ///< Above 1 for a projector.
  std::string_view language;  ///< Of the names: one that the scenes keep, or empty for English.

  double pixel_ratio() const { return height_px / height; }
  bool operator==(const Viewport&) const = default;
};

/// Frames in motion take cheap filters and leave out the faintest stars; a still takes everything.
enum class Detail : unsigned char { motion, still };

}  // namespace orrery::picture
