#include "render/picture/font.hpp"

#include <algorithm>
#include <filesystem>

#include <gtest/gtest.h>

namespace orrery::picture {
namespace {

std::filesystem::path font_file() { return "data/fonts/Inter-Regular.otf"; }

TEST(Font, HasOtherScripts) {
  const Font font(font_file());
  const Image missing = font.draw("\U0010FFFD", 20, 1);
  for (const char* letter : {"月", "の", "달", "ق", "ש", "च", "চ", "ด"})
    EXPECT_NE(font.draw(letter, 20, 1).bytes, missing.bytes) << letter;
}

TEST(Font, JoinsArabicAndRunsItFromTheRight) {
  const Font font(font_file());
  EXPECT_LT(font.width("ببب", 20), 0.7F * 3 * font.width("ب", 20));

  // Alef, a tall stroke, comes first, and so stands at the right of the low beh.
  const Image word = font.draw("اب", 40, 0);
  const auto top = std::ranges::find_if(word.bytes, [](int level) { return level > 128; });
  EXPECT_GT((top - word.bytes.begin()) % word.width, word.width * 3 / 4);
}

TEST(Font, HasGreekAndAccents) {
  const Font font(font_file());
  const Image missing = font.draw("\U0010FFFD", 20, 1);
  for (const char* letter : {"α", "ω", "ö", "é", "ł", "ș", "′"})
    EXPECT_NE(font.draw(letter, 20, 1).bytes, missing.bytes) << letter;
  EXPECT_NE(font.draw("ö", 20, 1).bytes, font.draw("o", 20, 1).bytes);
}

TEST(Font, DrawsAsWideAsItMeasures) {
  const Font font(font_file());
  EXPECT_NEAR(static_cast<float>(font.draw("São Paulo", 26, 0).width), font.width("São Paulo", 26), 2);
}

TEST(Font, NamesAFileThatIsNoFont) { EXPECT_THROW(Font("LICENSE"), std::runtime_error); }

}  // namespace
}  // namespace orrery::picture
