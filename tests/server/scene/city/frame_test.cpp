#include <cstdlib>

#include "render/picture/block_mesh.hpp"
#include "tests/server/scene/city/support.hpp"

namespace {
thread_local std::size_t allocations = 0;
}

// Not inlined, or the compiler would take free() for the wrong partner of new.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size) { return operator new(size, std::nothrow); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace orrery::scene::town {
namespace {

using CityFrame = CityTest;

template <typename Action>
std::size_t allocations_in(Action action) {
  const std::size_t before = allocations;
  action();
  return allocations - before;
}

TEST_F(CityFrame, MovingTheCameraAndBuildingTheTrianglesAllocatesNothing) {
  const auto view = open_text(city::samples::grid(3000));
  picture::BlockMesh mesh;
  const auto one_turn = [&] {
    std::size_t total = 0;
    for (int step = 0; step < 12; ++step) {
      total += allocations_in([&] { view->apply(protocol::Drag{120, 0}, context); });
      const picture::Picture picture = view->picture(context.viewport, picture::Detail::motion);
      total += allocations_in([&] {
        mesh.build(std::get<picture::Blocks>(picture.drawings[0]), picture.camera, picture.viewport,
                   picture.detail);
      });
    }
    return total;
  };
  EXPECT_GT(one_turn(), 0);
  EXPECT_EQ(one_turn(), 0);
  EXPECT_GT(mesh.facets().indexes.size(), 3000);
}

TEST(BlockMesh, BoxesAllInOnePlaceStopAtItsLimit) {
  const picture::Block wall{{-10, -10, -2}, {10, 10, -1}};
  picture::BlockMesh mesh;
  mesh.build(
      {std::make_shared<picture::BlockModel>(std::vector(5000, wall)), std::make_shared<picture::Dressing>()},
      {}, {}, picture::Detail::still);
  // Each fills the picture with two triangles.
  EXPECT_NEAR(mesh.facets().indexes.size() / 6.0, 200 * 1e6 / (1280 * 720), 2);
}

// Names add to these, but there are never more than 120.
TEST_F(CityFrame, APictureCostsTheSameFewAllocationsAtAnySize) {
  std::vector<std::size_t> counts;
  for (const int buildings : {2000, 20000}) {
    const auto view = open_text(city::samples::grid(buildings), ";legend=0;labels=0");
    shown(*view);
    counts.push_back(allocations_in([&] { shown(*view); }));
  }
  EXPECT_EQ(counts[0], counts[1]);
  EXPECT_LT(counts[0], 10);
}

}  // namespace
}  // namespace orrery::scene::town
