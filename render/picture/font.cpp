#include "render/picture/font.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include <utf8proc.h>

#include "render/picture/typefaces.hpp"

#include FT_ADVANCES_H

namespace orrery::picture {
namespace {

template <typename Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         static_cast<utf8proc_ssize_t>(text.size()), &character);
    visit(static_cast<std::uint32_t>(length > 0 ? character : 0xFFFD));
    text.remove_prefix(length > 0 ? length : 1);
  }
}

void add_glyph(const FT_Bitmap& bitmap, int left, int top, Image& image) {
  const int right = std::min(left + static_cast<int>(bitmap.width), image.width);
  const int bottom = std::min(top + static_cast<int>(bitmap.rows), image.height);
  for (int y = std::max(top, 0); y < bottom; ++y) {
    for (int x = std::max(left, 0); x < right; ++x) {
      auto& pixel = image.bytes[image.offset(x, y)];
      pixel = static_cast<std::uint8_t>(
          std::min(255, pixel + bitmap.buffer[(y - top) * bitmap.pitch + x - left]));
    }
  }
}

}  // namespace

struct Font::Face {
  /// Most labels are of letters that stand side by side as they are. Those are measured with no lock.
  struct PlainLetter {
    FT_UInt index = 0;  ///< 0 for a character that needs shaping, or another typeface.
    float advance = 0;
  };

  explicit Face(const std::filesystem::path& file) : typefaces(file) {
    FT_Face face = typefaces.first();
    for (std::size_t character = 0; character < plain.size(); ++character) {
      const utf8proc_property_t& traits = *utf8proc_get_property(static_cast<utf8proc_int32_t>(character));
      if (traits.combining_class != 0 || traits.ignorable) continue;
      FT_Fixed advance = 0;
      const FT_UInt index = FT_Get_Char_Index(face, character);
      if (index != 0 && FT_Get_Advance(face, index, FT_LOAD_NO_SCALE, &advance) == 0)
        plain[character] = {index, static_cast<float>(advance) / face->units_per_EM};
    }
  }

  std::optional<float> plain_width(std::string_view text) const {
    float sizes = 0;
    bool is_plain = true;
    for_each_character(text, [&](std::uint32_t character) {
      is_plain = is_plain && character < plain.size() && plain[character].index != 0;
      if (is_plain) sizes += plain[character].advance;
    });
    return is_plain ? std::optional(sizes) : std::nullopt;
  }

  /// Under the lock, and good until the next call.
  const ShapedLine& line_of(std::string_view text) {
    constexpr std::size_t most_kept = 4096;
    if (const auto kept = lines.find(text); kept != lines.end()) return kept->second;
    if (lines.size() == most_kept) lines.clear();
    std::vector<std::uint32_t> characters;
    for_each_character(text, [&](std::uint32_t character) { characters.push_back(character); });
    ShapedLine line;
    if (plain_width(text)) {
      for (const std::uint32_t character : characters) {
        line.glyphs.push_back({typefaces.first(), plain[character].index, line.width});
        line.width += plain[character].advance;
      }
    } else {
      line = typefaces.shape(characters);
    }
    return lines.emplace(text, std::move(line)).first->second;
  }

  std::vector<PlainLetter> plain = std::vector<PlainLetter>(0x2300);
  std::mutex mutex;
  Typefaces typefaces;
  std::map<std::string, ShapedLine, std::less<>> lines;
};

Font::Font(const std::filesystem::path& file) : face_(std::make_unique<Face>(file)) {}

Font::~Font() = default;

float Font::width(std::string_view text, float size) const {
  if (const auto sizes = face_->plain_width(text)) return *sizes * size;
  const std::scoped_lock lock(face_->mutex);
  return face_->line_of(text).width * size;
}

Image Font::draw(std::string_view text, float size_px, int margin_px) const {
  const std::scoped_lock lock(face_->mutex);
  const ShapedLine& line = face_->line_of(text);
  Image image{.width = static_cast<int>(std::ceil(line.width * size_px)) + 2 * margin_px,
              .height = static_cast<int>(std::ceil(line_height * size_px)) + 2 * margin_px,
              .channels = 1};
  image.bytes.resize(image.offset(0, image.height));
  const int baseline = margin_px + static_cast<int>(std::lround(0.98F * size_px));

  FT_Face sized = nullptr;
  for (const auto& [face, index, x, y] : line.glyphs) {
    if (std::exchange(sized, face) != face) FT_Set_Char_Size(face, 0, std::lround(size_px * 64), 72, 72);
    FT_Vector shift{std::lround((static_cast<float>(margin_px) + x * size_px) * 64),
                    std::lround(y * size_px * 64)};
    FT_Set_Transform(face, nullptr, &shift);
    if (FT_Load_Glyph(face, index, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) == 0) {
      add_glyph(face->glyph->bitmap, face->glyph->bitmap_left, baseline - face->glyph->bitmap_top, image);
    }
  }
  return image;
}

}  // namespace orrery::picture
