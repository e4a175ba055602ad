#include "tests/server/assets/support.hpp"

namespace orrery::assets {
TEST(Library, Loads) {
  EXPECT_GT(library().stars.size(), 118000U);
  EXPECT_EQ(body("moon").id, "sun/earth/moon");
  EXPECT_EQ(read_image(body("earth").maps.water, 1).width, 4096);
}
}  // namespace orrery::assets
