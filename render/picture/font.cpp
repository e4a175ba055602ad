#include "render/picture/font.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <stdexcept>
#include <unordered_map>

#include <ft2build.h>
#include <utf8proc.h>
#include FT_FREETYPE_H

namespace orrery::picture {
namespace {

template <typename Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         static_cast<utf8proc_ssize_t>(text.size()), &character);
    visit(static_cast<FT_ULong>(length > 0 ? character : 0xFFFD));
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
  std::mutex mutex;
  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library{nullptr, FT_Done_FreeType};
  FT_Face face = nullptr;  // The library frees it.
  std::unordered_map<FT_UInt, float> advances;

  /// In sizes, unhinted, so that text measures the same at every resolution.
  float advance(FT_ULong character) {
    const auto [entry, is_new] = advances.try_emplace(FT_Get_Char_Index(face, character), 0.0F);
    if (is_new && FT_Load_Glyph(face, entry->first, FT_LOAD_NO_SCALE) == 0) {
      entry->second = static_cast<float>(face->glyph->metrics.horiAdvance) / face->units_per_EM;
    }
    return entry->second;
  }
};

Font::Font(const std::filesystem::path& file) : face_(std::make_unique<Face>()) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::runtime_error("FreeType did not start");
  face_->library.reset(library);
  if (FT_New_Face(library, file.c_str(), 0, &face_->face) != 0) {
    throw std::runtime_error(file.string() + " is not a font that can be read");
  }
}

Font::~Font() = default;

float Font::width(std::string_view text, float size) const {
  const std::scoped_lock lock(face_->mutex);
  float sizes = 0;
  for_each_character(text, [&](FT_ULong character) { sizes += face_->advance(character); });
  return sizes * size;
}

Image Font::draw(std::string_view text, float size_px, int margin_px) const {
  Image image{.width = static_cast<int>(std::ceil(width(text, size_px))) + 2 * margin_px,
              .height = static_cast<int>(std::ceil(line_height * size_px)) + 2 * margin_px,
              .channels = 1};
  image.bytes.resize(image.offset(0, image.height));
  const int baseline = margin_px + static_cast<int>(std::lround(0.98F * size_px));

  const std::scoped_lock lock(face_->mutex);
  FT_Face face = face_->face;
  FT_Set_Char_Size(face, 0, std::lround(size_px * 64), 72, 72);
  auto pen_px = static_cast<float>(margin_px);
  for_each_character(text, [&](FT_ULong character) {
    const float advance_px = face_->advance(character) * size_px;
    FT_Vector shift{std::lround(pen_px * 64), 0};
    FT_Set_Transform(face, nullptr, &shift);
    if (FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) == 0) {
      add_glyph(face->glyph->bitmap, face->glyph->bitmap_left, baseline - face->glyph->bitmap_top, image);
    }
    pen_px += advance_px;
  });
  return image;
}

}  // namespace orrery::picture
