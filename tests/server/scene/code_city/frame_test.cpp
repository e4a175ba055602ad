#include <glm/trigonometric.hpp>

#include "render/picture/block_lod.hpp"
#include "render/picture/block_mesh.hpp"
#include "server/scene/code_city/orbit.hpp"
#include "tests/allocations.hpp"
#include "tests/server/scene/code_city/support.hpp"

namespace orrery::scene::code_city {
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
                   picture.detail, {0, 720});
        labels = picture.labels.size();
      }
    });
  };
  EXPECT_GT(one_turn(), 0);
  EXPECT_EQ(one_turn(), 0);
  EXPECT_GT(mesh.facets().indexes.size(), 3000);
  EXPECT_GT(labels, 10);
}

/// 250,000 towers on 10,000 slabs.
class GreatCity : public testing::Test {
 protected:
  static std::shared_ptr<const picture::BlockModel> model() {
    std::vector<picture::Block> blocks;
    for (int x = 0; x < 2500; x += 5) {
      for (int z = 0; z < 2500; z += 5) {
        blocks.push_back({{x + 1, 1, z + 1}, {x + 4, 2 + (x * 7 + z * 3) % 13, z + 4}});
        if (x % 25 == 0 && z % 25 == 0)
          blocks.push_back({.low = {x, 0, z}, .high = {x + 24, 1, z + 24}, .slab = true});
      }
    }
    return std::make_shared<picture::BlockModel>(blocks);
  }

  std::size_t vertices(double distance, double elevation_deg, picture::Detail detail,
                       const picture::Band& band) {
    const Orbit orbit{{1250, 0, 1250}, distance, 0.4, glm::radians(elevation_deg)};
    blocks.eye = orbit.eye();
    blocks.lod = picture::affordable_lod(blocks, orbit.camera({}), {}, detail);
    mesh.build(blocks, orbit.camera({}), {}, detail, band);
    return mesh.facets().vertices.size();
  }

  picture::Blocks blocks{model(), std::make_shared<picture::BlockStyle>()};
  picture::BlockMesh mesh;
};

TEST_F(GreatCity, AFrameIsBoundedFromAnywhereAndItsBandsShareTheWork) {
  // Drawn one by one, the towers alone would take from 250,000 to 4,000,000 vertices.
  for (const double distance : {60, 300, 1000, 4000, 20'000}) {
    for (const double elevation_deg : {5, 35, 90}) {
      SCOPED_TRACE(fmt::format("{} away, {} up", distance, elevation_deg));
      const std::size_t moving = vertices(distance, elevation_deg, picture::Detail::motion, {0, 720});
      EXPECT_GT(moving, 300);
      EXPECT_LT(moving, 45'000);
      EXPECT_LT(vertices(distance, elevation_deg, picture::Detail::still, {0, 720}), 230'000);
    }
  }
  std::size_t in_bands = 0;
  for (int first = 0; first < 720; first += 120)
    in_bands += vertices(1500, 50, picture::Detail::still, {first, 120});
  EXPECT_LT(in_bands, 1.4 * vertices(1500, 50, picture::Detail::still, {0, 720}));
}

TEST(BlockMesh, BoxesAllInOnePlaceStopAtItsLimit) {
  const picture::Block wall{{-10, -10, -2}, {10, 10, -1}};
  picture::BlockMesh mesh;
  mesh.build({std::make_shared<picture::BlockModel>(std::vector(5000, wall)),
              std::make_shared<picture::BlockStyle>()},
             {}, {}, picture::Detail::still, {0, 720});
  // Each fills the picture with two triangles.
  EXPECT_NEAR(mesh.facets().indexes.size() / 6.0, 200 * 1e6 / (1280 * 720), 2);
}

}  // namespace
}  // namespace orrery::scene::code_city
