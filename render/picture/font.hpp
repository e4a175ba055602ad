#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "render/picture/image.hpp"

namespace orrery::picture {

/// A typeface for measuring and for drawing, with the others in its folder for the scripts that it lacks.
/// Safe on any thread. Text is UTF-8.
class Font {
 public:
  /// Throws std::runtime_error when the file is no font.
  explicit Font(const std::filesystem::path& file);
  ~Font();

  static constexpr float line_height = 1.25F;  ///< In sizes.
  float width(std::string_view text, float size) const;

  /// Grey coverage of one line, with `margin_px` left clear on every side.
  Image draw(std::string_view text, float size_px, int margin_px) const;

 private:
  struct Face;
  std::unique_ptr<Face> face_;
};

}  // namespace orrery::picture
