#include <gtest/gtest.h>

#include "render/gl/renderer.hpp"
#include "render/picture/picture.hpp"

namespace orrery::gl {
namespace {

/// A sky of one grey, from a map of a megabyte.
struct GreySky {
  explicit GreySky(std::uint8_t grey) {
    const auto load = [this, grey] {
      ++loads;
      if (grey == 0) throw std::runtime_error("no such file");
      return picture::Image{512, 512, 4, std::vector<std::uint8_t>(std::size_t{512} * 512 * 4, grey)};
    };
    picture.camera = picture::Camera::with_field(glm::dmat3(1), 1, picture.viewport);
    picture.drawings.emplace_back(
        picture::SkyMap{.map = std::make_shared<const picture::TextureSource>(picture::TextureSource{load})});
  }

  int drawn_by(Renderer& renderer) const {
    picture::Image image;
    renderer.draw(picture, image);
    return image.bytes.at(0);
  }

  picture::Picture picture{.viewport = {4, 4, 4, 4}};
  int loads = 0;
};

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
  EXPECT_EQ(std::tuple(dark.loads, middling.loads, light.loads), std::tuple(1, 2, 1));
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
