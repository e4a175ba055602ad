#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include <ft2build.h>
#include FT_FREETYPE_H

namespace orrery::picture {

/// Lengths are in sizes, from the start of the baseline; y is up.
struct Glyph {
  FT_Face face = nullptr;
  FT_UInt index = 0;
  float x = 0;
  float y = 0;
};

struct ShapedLine {
  std::vector<Glyph> glyphs;
  float width = 0;
};

/// A typeface, and the others in its folder for the characters that it lacks. Not for two threads at once.
class Typefaces {
 public:
  /// Throws std::runtime_error when the file is no font.
  explicit Typefaces(const std::filesystem::path& file);

  FT_Face first() const { return faces_.front(); }
  /// Joined, and ordered from left to right, as each script has it.
  ShapedLine shape(std::span<const std::uint32_t> characters);

 private:
  void open(const std::filesystem::path& file);
  FT_Face face_for(std::uint32_t character, FT_Face before);

  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
  std::vector<FT_Face> faces_;                   ///< The library frees them.
  std::vector<std::filesystem::path> unopened_;  ///< The next is the last.
};

}  // namespace orrery::picture
