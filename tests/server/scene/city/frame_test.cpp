#include "render/picture/block_mesh.hpp"
#include "tests/allocations.hpp"
#include "tests/server/scene/city/support.hpp"

namespace orrery::scene::town {
namespace {

using CityFrame = CityTest;

TEST_F(CityFrame, FromADragToTheTrianglesAndNamesNothingIsAllocated) {
  const auto view = open_text(city::samples::grid(3000), ";d=150");
  picture::BlockMesh mesh;
  std::size_t labels = 0;
  const auto one_turn = [&] {
    return allocations_in([&] {
      for (int step = 0; step < 12; ++step) {
        view->apply(protocol::Drag{120, 0}, context);
        const picture::Picture picture = view->picture(context.viewport, picture::Detail::motion);
        mesh.build(std::get<picture::Blocks>(picture.drawings[0]), picture.camera, picture.viewport,
                   picture.detail);
        labels = picture.labels.size();
      }
    });
  };
  EXPECT_GT(one_turn(), 0);
  EXPECT_EQ(one_turn(), 0);
  EXPECT_GT(mesh.facets().indexes.size(), 3000);
  EXPECT_GT(labels, 10);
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

}  // namespace
}  // namespace orrery::scene::town
