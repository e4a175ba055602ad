#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

TEST(Rows, MakeTheSamePictureWithOthersDrawnInBetween) {
  const picture::Picture other = picture_of("mars;t=9233.1", 480, 360);
  for (const char* link : {"saturn;t=6071.5", "sun;t=9233.1", "globe/earth;t=9233.1"}) {
    const Shot whole = shoot(link);
    picture::Image in_rows;
    for (int first = 0; first < 360; first += 45) {
      renderer().draw_rows(whole.picture, first, 45, {&in_rows});
      draw(other);
    }
    EXPECT_TRUE(in_rows.bytes == whole.image.bytes) << link;
  }
}

}  // namespace
}  // namespace orrery::studio
