#include "render/gl/program_cache.hpp"

#include <string>

#include <gtest/gtest.h>

#include "render/gl/device.hpp"

namespace orrery::gl {
namespace {

TEST(ProgramCache, DropsOnlyTheOldestAndOnlyOnceTheyAreOldEnough) {
  const Device device(DeviceWish{}, 0);
  ProgramCache cache(false);
  const auto use = [&](std::size_t variant) {
    cache.get("dot", "#define N " + std::to_string(variant) + "\n");
  };
  for (std::size_t variant = 0; variant < ProgramCache::always_kept + 2; ++variant) use(variant);
  use(0);

  cache.drop_unused(std::chrono::hours(1));
  EXPECT_EQ(cache.size(), ProgramCache::always_kept + 2);
  cache.drop_unused({});
  use(0);
  use(3);
  EXPECT_EQ(cache.size(), ProgramCache::always_kept);
  use(1);
  use(2);
  EXPECT_EQ(cache.size(), ProgramCache::always_kept + 2);
}

}  // namespace
}  // namespace orrery::gl
