#include <gtest/gtest.h>

#include "tests/render/gl/grey_sky.hpp"

namespace orrery::gl {
namespace {

TEST(MapCache, EvictsTheLeastRecentlyUsedAndLoadsItAgain) {
  Renderer renderer({.map_budget_bytes = 3'000'000, .map_in_use_for = {}});
  GreySky dark(80);
  GreySky middling(160);
  GreySky light(240);
  const int first = dark.drawn_by(renderer);
  EXPECT_GT(middling.drawn_by(renderer), first);
  dark.drawn_by(renderer);
  light.drawn_by(renderer);
  EXPECT_LE(renderer.map_bytes(), 3'000'000U);
  EXPECT_EQ(dark.drawn_by(renderer), first);
  EXPECT_GT(middling.drawn_by(renderer), first);
  EXPECT_EQ(std::tuple(dark.loads.load(), middling.loads.load(), light.loads.load()), std::tuple(1, 2, 1));
}

TEST(MapCache, KeepsWhatIsInUseEvenOverItsBudget) {
  Renderer renderer({.map_budget_bytes = 0, .map_in_use_for = std::chrono::hours(1)});
  GreySky one(80);
  GreySky other(160);
  for (const GreySky* sky : {&one, &other, &one, &other}) sky->drawn_by(renderer);
  EXPECT_EQ(one.loads + other.loads, 2);
}

TEST(MapCache, AMovingPictureIsDrawnWithAStandInAndAStillWaits) {
  Renderer renderer;
  GreySky sky(240);
  picture::Texture& map = std::get<picture::SkyMap>(sky.picture.drawings.front()).map;
  const auto dark = std::make_shared<const picture::TextureSource>(picture::TextureSource{
      .load = [] { return picture::Image{1, 1, 4, {40, 40, 40, 40}}; }, .instant = true});
  map = std::make_shared<const picture::TextureSource>(
      picture::TextureSource{.load = map->load, .stand_in = dark});
  picture::Image image;
  EXPECT_FALSE(renderer.draw_rows(sky.picture, 0, 4, {&image}).drawn);

  sky.picture.detail = picture::Detail::motion;
  const DrawAttempt rough = renderer.draw_rows(sky.picture, 0, 4, {&image});
  ASSERT_TRUE(rough.drawn);
  EXPECT_EQ(sky.loads, 0);
  const int before = image.bytes.at(0);
  for (const auto& load : rough.loads) load();
  EXPECT_TRUE(renderer.draw_rows(sky.picture, 0, 4, {&image}).loads.empty());
  EXPECT_GT(image.bytes.at(0), before + 50);
}

TEST(MapCache, ReportsAFailureAndTriesAgainNextTime) {
  Renderer renderer;
  GreySky missing(0);
  EXPECT_THROW(missing.drawn_by(renderer), std::runtime_error);
  EXPECT_THROW(missing.drawn_by(renderer), std::runtime_error);
  EXPECT_EQ(missing.loads, 2);
}

}  // namespace
}  // namespace orrery::gl
