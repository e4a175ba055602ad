#include <cmath>

#include <gmock/gmock.h>

#include "protocol/error.hpp"
#include "server/terrain/store.hpp"
#include "tests/server/terrain/support.hpp"

namespace orrery::terrain {
namespace {

using testing::HasSubstr;

TEST_F(OwnTiles, GeographicOnesAreReadFromTheNorthOrTheSouth) {
  const auto slope = [](double east, double south) { return 3600 * east - 1800 * south; };
  for (const bool from_south : {false, true}) {
    write_heights(2, 8, slope, from_south);
    const auto land = with_heights(from_south ? R"("url": "t/{z}/{x}/{-y}.png", "maxZoom": 2)"
                                              : R"("url": "t\\{z}\\{x}\\{y}.png", "maxZoom": "2")");
    EXPECT_NEAR(land->height_m(45, 0), 1800 - 450, 0.1);
    EXPECT_NEAR(land->height_m(-31.3, -77.7), 1023 - 1213, 0.1);
  }
}

TEST_F(OwnTiles, WebMercatorOnesEndAt85Degrees) {
  write_heights(2, 4, [](double, double south) { return 1000 * south; });
  const auto land = with_heights(R"("url": "t/{z}/{x}/{y}.png", "maxZoom": 2, "projection": "mercator")");
  // OpenStreetMap's row 1 of zoom 2 begins at 66.51326 degrees.
  EXPECT_NEAR(land->height_m(66.51326, 10), 250, 0.1);
  EXPECT_NEAR(land->height_m(0, 10), 500, 0.1);
  EXPECT_EQ(land->height_m(-86, 10), 0);
}

TEST_F(OwnTiles, ADamagedOrMissingTileIsLoggedOnceAndCostsOnlyItsDetail) {
  write_heights(0, 2, [](double, double) { return 100; });
  write_heights(1, 4, [](double, double) { return 200; });
  write("t/1/0/0.png", "\x89PNG and no more");
  std::filesystem::remove(folder / "t/1/3/1.png");
  const auto land = with_heights(R"("url": "t/{z}/{x}/{y}.png", "maxZoom": 1)");
  testing::internal::CaptureStderr();
  for (int round = 0; round < 3; ++round) {
    EXPECT_NEAR(land->height_m(45, -135), 100, 0.01);
    EXPECT_NEAR(land->height_m(-45, 135), 100, 0.01);
    EXPECT_NEAR(land->height_m(45, -45), 200, 0.01);
  }
  const std::string log = testing::internal::GetCapturedStderr();
  EXPECT_EQ(std::ranges::count(log, '\n'), 2) << log;
  EXPECT_THAT(log,
              testing::AllOf(HasSubstr("t/1/0/0.png"), HasSubstr("damaged PNG"), HasSubstr("t/1/3/1.png")));
}

TEST_F(OwnTiles, TheShippedGroundShowsOutsideTheirBounds) {
  write_heights(1, 4, [](double, double) { return 500; });
  const auto mars = with_heights(
      R"("url": "t/{z}/{x}/{y}.png", "maxZoom": 1, "minZoom": 1, "bounds": [0, 0, 90, 90])", "mars");
  EXPECT_NEAR(mars->height_m(17.4, -133.5), shipped("mars").height_m(17.4, -133.5), 0.01);
  EXPECT_NEAR(mars->height_m(18.44, 77.45), 500, 150);
}

TEST_F(OwnTiles, AReplacedMapIsAlsoTheMapFromNearBy) {
  std::filesystem::create_directories(folder / "maps");
  std::filesystem::copy_file("data/maps/mars.jpg", folder / "maps/earth.jpg");
  const auto earth = load("earth", R"({"places": null, "maps": {"clouds": null}})");
  EXPECT_EQ(earth->terrain().colour->address, folder / "maps/earth.jpg");
  EXPECT_TRUE(earth->terrain().seasons.empty());
  EXPECT_EQ(earth->map(Land::Map::clouds), nullptr);
  EXPECT_TRUE(earth->terrain().lights->is_tiled());
}

TEST_F(OwnTiles, FaultsAreNamed) {
  for (const auto& [fields, reason] : std::vector<std::pair<std::string, std::string>>{
           {R"("url": "t/{z}/{x}.png", "maxZoom": 1)", "tiles.heights.url: needs {z}, {x} and {y}"},
           {R"("url": "absent/{z}/{x}/{y}.png", "maxZoom": 1)", "there is no folder"},
           {R"("url": "{z}/{x}/{y}.png")", "maxZoom: is missing"},
           {R"("url": "{z}/{x}/{y}.png", "maxZoom": 30)", "maxZoom"},
           {R"("url": "https://{s}.tiles.example/{z}/{x}/{y}.png", "maxZoom": 1)", "may have only"},
           {R"("url": "ftp://tiles.example/{z}/{x}/{y}.png", "maxZoom": 1)", "start with https://"},
           {R"("url": "https://tiles.example/{z}/{x}/{y}.png", "maxZoom": 1)", "credit: is missing"}}) {
    const auto read = [this, text = fields] { with_heights(text); };
    EXPECT_THAT(read, testing::ThrowsMessage<protocol::Error>(HasSubstr(reason)));
  }
}

TEST(Stores, KeepWhatWasUsedLastWithinTheirBudget) {
  Store store(3000);
  int made = 0;
  const auto get = [&](std::uint64_t index, Clock::time_point good_until = Clock::time_point::max()) {
    store.get({1, index}, [&] {
      ++made;
      return std::make_shared<const Stored>(Stored{1000, good_until});
    });
  };
  for (const int index : {1, 2, 3, 1}) get(index);
  EXPECT_FALSE(store.is_crowded());
  get(4);
  EXPECT_EQ(made, 4);
  EXPECT_EQ(store.bytes(), 3000);
  EXPECT_TRUE(store.find({1, 1}));
  EXPECT_FALSE(store.find({1, 2}));
  EXPECT_TRUE(store.is_crowded());

  get(5, Clock::time_point::min());
  get(5);
  get(5);
  EXPECT_EQ(made, 6);
}

}  // namespace
}  // namespace orrery::terrain
