#include "render/picture/font.hpp"

#include <filesystem>

#include <gtest/gtest.h>

namespace orrery::picture {
namespace {

std::filesystem::path font_file() {
  for (const auto& entry : std::filesystem::recursive_directory_iterator("data")) {
    if (entry.path().extension() == ".ttf" || entry.path().extension() == ".otf") return entry.path();
  }
  return {};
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
