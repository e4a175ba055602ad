#include "render/picture/typefaces.hpp"

#include <algorithm>
#include <stdexcept>

#include <raqm.h>
#include <utf8proc.h>

namespace orrery::picture {

Typefaces::Typefaces(const std::filesystem::path& file) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::runtime_error("FreeType did not start");
  library_.reset(library);
  open(file);
  for (const auto& entry : std::filesystem::directory_iterator(file.parent_path())) {
    if (entry.path().extension().string().starts_with(".tt")) unopened_.push_back(entry.path());
  }
  std::ranges::sort(unopened_, std::greater{});
}

void Typefaces::open(const std::filesystem::path& file) {
  FT_Face face = nullptr;
  if (FT_New_Face(library_.get(), file.c_str(), 0, &face) != 0) {
    throw std::runtime_error(file.string() + " is not a font that can be read");
  }
  faces_.push_back(face);
}

FT_Face Typefaces::face_for(std::uint32_t character, FT_Face before) {
  const auto has_it = [&](FT_Face face) { return FT_Get_Char_Index(face, character) != 0; };
  // Marks and joiners are shaped with the letter that they follow.
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
  if (category == UTF8PROC_CATEGORY_CF || (category == UTF8PROC_CATEGORY_MN && has_it(before))) return before;

  if (const auto found = std::ranges::find_if(faces_, has_it); found != faces_.end()) return *found;
  while (!unopened_.empty()) {
    open(unopened_.back());
    unopened_.pop_back();
    if (has_it(faces_.back())) return faces_.back();
  }
  return first();
}

ShapedLine Typefaces::shape(std::span<const std::uint32_t> characters) {
  // So large that hinting cannot change an advance, and text measures the same at every size.
  constexpr FT_F26Dot6 em = 1024L * 64;
  const std::unique_ptr<raqm_t, decltype(&raqm_destroy)> layout(raqm_create(), raqm_destroy);
  raqm_set_text(layout.get(), characters.data(), characters.size());
  FT_Face face = first();
  for (std::size_t at = 0; at < characters.size(); ++at) {
    face = face_for(characters[at], face);
    raqm_set_freetype_face_range(layout.get(), face, at, 1);
  }
  for (FT_Face each : faces_) {
    FT_Set_Transform(each, nullptr, nullptr);
    FT_Set_Char_Size(each, 0, em, 72, 72);
  }

  ShapedLine line;
  std::size_t count = 0;
  const raqm_glyph_t* glyphs = raqm_layout(layout.get()) ? raqm_get_glyphs(layout.get(), &count) : nullptr;
  const auto in_sizes = [](int length) { return static_cast<float>(length) / em; };
  for (const raqm_glyph_t& glyph : std::span(glyphs, count)) {
    line.glyphs.push_back(
        {glyph.ftface, glyph.index, line.width + in_sizes(glyph.x_offset), in_sizes(glyph.y_offset)});
    line.width += in_sizes(glyph.x_advance);
  }
  return line;
}

}  // namespace orrery::picture
