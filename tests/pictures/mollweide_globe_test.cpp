#include <cmath>

#include "render/picture/mollweide_rows.hpp"
#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

using picture::Detail;

const std::string daylit = ";t=9000;night=0;stars=0";

bool is_sea(const glm::dvec3& colour) { return colour.b > colour.r + 30 && colour.b > colour.g + 15; }
bool is_sand(const glm::dvec3& colour) { return colour.r > 150 && colour.r > colour.b + 25; }
bool is_forest(const glm::dvec3& colour) { return colour.g > colour.b + 10 && colour.r < 110; }
bool is_ice(const glm::dvec3& colour) { return std::min({colour.r, colour.g, colour.b}) > 190; }

/// An upright globe's pixel for a place, by the orthographic formulas (Snyder 1987, chapter 20).
glm::dvec2 on_globe(const Shot& shot, glm::dvec2 middle_deg, glm::dvec2 place_deg) {
  const double middle = glm::radians(middle_deg.x);
  const double north = glm::radians(place_deg.x);
  const double east = glm::radians(place_deg.y - middle_deg.y);
  const double up = std::cos(middle) * std::sin(north) - std::sin(middle) * std::cos(north) * std::cos(east);
  return shot.centre() +
         shot.picture.objects.at(0).radius * glm::dvec2(std::cos(north) * std::sin(east), -up);
}

/// With another map, and nothing but that map to mark it.
Shot shoot_map(const std::string& link, const picture::Image& rows, Detail detail, int side = 400) {
  picture::Picture picture = picture_of(link + daylit, side, side);
  picture.detail = detail;
  auto& globe = std::get<picture::MappedGlobe>(picture.drawings.back());
  globe = {.shape = globe.shape,
           .map = std::make_shared<picture::TextureSource>(picture::TextureSource{[rows] { return rows; }}),
           .night = 0};
  return draw(std::move(picture));
}

picture::Image painted(int width, const std::function<glm::ivec3(glm::dvec2 place)>& colour_at) {
  picture::Image map{width, width / 2, 4, {}};
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < width; ++x) {
      const glm::u8vec3 colour = colour_at({2 * (x + 0.5) / width - 1, 1 - 4 * (y + 0.5) / width});
      map.bytes.insert(map.bytes.end(), {colour.r, colour.g, colour.b, 255});
    }
  }
  return map;
}

TEST(MollweideGlobe, KnownPlacesAreAtKnownPixels) {
  for (const Detail detail : {Detail::still, Detail::motion}) {
    const Shot shot = shoot("globe/earth@20,-10" + daylit, 480, 480, detail);
    const auto ground = [&](double north, double east) {
      return shot.colour(on_globe(shot, {20, -10}, {north, east}), 0);
    };
    EXPECT_TRUE(is_sand(ground(23, 12))) << "Sahara";
    EXPECT_TRUE(is_sea(ground(35, 18))) << "Mediterranean";
    EXPECT_TRUE(is_sea(ground(20, 38.7))) << "Red Sea";
    EXPECT_TRUE(is_forest(ground(-1, 22))) << "Congo";
    EXPECT_TRUE(is_sea(ground(25, -40))) << "Atlantic";
    EXPECT_TRUE(is_ice(ground(72, -40))) << "Greenland";
  }
}

TEST(MollweideGlobe, TheFlatMapHasNorthUpAndEastRight) {
  // At this size the ellipse fills the picture, and these pixels come from the projection's formulas.
  const Shot shot = shoot("globe/earth@40,0;flat=1;roll=30" + daylit, 128, 64);
  EXPECT_TRUE(is_sand(shot.pixel(68, 22))) << "Sahara, 22 N 13 E";
  EXPECT_TRUE(is_forest(shot.pixel(41, 34))) << "Amazon, 6 S 63 W";
  EXPECT_TRUE(is_sea(shot.pixel(92, 38))) << "Indian Ocean, 15 S 82 E";
  EXPECT_TRUE(is_ice(shot.pixel(67, 62))) << "Antarctica, 81 S 33 E";
  EXPECT_EQ(shot.grey(3, 3), 0);
}

TEST(MollweideGlobe, AMarkOnTheMapLandsWithinAThirdOfAPixel) {
  // Snyder's worked example: 50 S 15 E is at (0.1788845, -0.9208758) on the map of the unit sphere.
  const glm::dvec2 mark = glm::dvec2(0.1788845, -0.9208758) / picture::mollweide_axes;
  const picture::Image rows = picture::rows_of_mollweide(painted(1024, [&](glm::dvec2 place) {
    return glm::ivec3(static_cast<int>(200 * std::max(1 - glm::distance(place, mark) / 0.015, 0.0)));
  }));
  const auto light = [](double grey) { return grey > 10 ? grey : 0; };
  for (const Detail detail : {Detail::still, Detail::motion}) {
    const Shot globe = shoot_map("globe/earth@-30,-5", rows, detail);
    EXPECT_LT(glm::distance(globe.centroid(light), on_globe(globe, {-30, -5}, {-50, 15})), 0.33);
    const Shot flat = shoot_map("globe/earth@0,0;flat=1", rows, detail);
    const glm::dvec2 expected =
        flat.centre() + mark * glm::dvec2(1, -0.5) * flat.picture.objects.at(0).radius;
    EXPECT_LT(glm::distance(flat.centroid(light), expected), 0.33);
  }
}

TEST(MollweideGlobe, NoSeamOrBleedAtTheDateLineOrThePoles) {
  const picture::Image rows = picture::rows_of_mollweide(painted(512, [](glm::dvec2 place) {
    return glm::length(place) > 1 ? glm::ivec3(255, 0, 255) : glm::ivec3(0, 128, 0);
  }));
  for (const char* link :
       {"globe/earth@0,180", "globe/earth@90,0", "globe/earth@-70,180;zoom=4", "globe/earth@0,120;flat=1"}) {
    for (const Detail detail : {Detail::still, Detail::motion}) {
      const Shot shot = shoot_map(link, rows, detail);
      double stray = 0;
      double step = 0;
      for (int y = 130; y < 270; ++y) {
        for (int x = 130; x < 270; ++x) {
          stray = std::max(stray, shot.pixel(x, y).r);
          step = std::max(step, std::abs(shot.pixel(x, y).g - shot.pixel(x + 1, y).g));
        }
      }
      EXPECT_GT(shot.pixel(200, 200).g, 120) << link;
      EXPECT_LE(stray, 1) << link;
      EXPECT_LE(step, 2) << link;
    }
  }
}

TEST(MollweideGlobe, StripesThatMeetAtAPoleFadeToGrey) {
  const picture::Image stripes = painted(2048, [](glm::dvec2 place) {
    return glm::ivec3(std::sin(place.x * 64 * std::numbers::pi) > 0 ? 200 : 0);
  });
  const picture::Image rows = picture::rows_of_equirectangular(stripes, stripes.height);
  for (const Detail detail : {Detail::still, Detail::motion}) {
    const Shot shot = shoot_map("globe/earth@90,1", rows, detail, 720);
    // Within five pixels of the pole a pair of stripes is under half a pixel wide.
    for (int y = -3; y < 3; ++y) {
      for (int x = -3; x < 3; ++x)
        EXPECT_NEAR(shot.grey(360 + x, 360 + y), shot.brightness({360, 360}, 3), 20);
    }
    EXPECT_GT(shot.grey(360, 360), 80);
  }
}

TEST(MollweideGlobe, TheGlobeAndItsMapShareATerminator) {
  // With the Sun over 0 N 60 W, the Sahara has evening at 30 E.
  const std::string view = "globe/earth@0,30;t=9000;sun=0,-60;stars=0";
  const Shot globe = shoot(view);
  const Shot flat = shoot(view + ";flat=1");
  const glm::dvec2 on_map =
      glm::dvec2(0.95 / 180, -0.30) * flat.picture.objects.at(0).radius * glm::dvec2(1, 0.5);
  for (const double east : {-18.0, 18.0}) {
    const double round = globe.brightness(on_globe(globe, {0, 30}, {22, 30 + east}));
    EXPECT_NEAR(flat.brightness(flat.centre() + on_map * glm::dvec2(east, 1)), round, 12);
    EXPECT_TRUE(east < 0 ? round > 120 : round < 60) << round;
  }
}

TEST(MollweideGlobe, EachOf28By14PixelsIsTheMeanOfItsArea) {
  constexpr int fine = 16;
  for (const char* link : {"globe/earth@0,20;t=9000;sun=10,0", "globe/earth@0,0;t=9000;sun=10,0;flat=1"}) {
    const auto view = registry().open(link, {}).view;
    const Shot large = draw(view->picture({28, 14, 28 * fine, 14 * fine}, Detail::still));
    for (const Detail detail : {Detail::still, Detail::motion}) {
      const Shot small = shoot(link, 28, 14, detail);
      double error = 0;
      for (int pixel = 0; pixel < 28 * 14; ++pixel) {
        const glm::ivec2 at{pixel % 28, pixel / 28};
        glm::dvec3 sum{0};
        for (int part = 0; part < fine * fine; ++part)
          sum += large.pixel(at.x * fine + part % fine, at.y * fine + part / fine);
        error += glm::distance(small.pixel(at.x, at.y), sum / double{fine * fine}) / (28 * 14);
      }
      EXPECT_LT(error, 4) << link;
    }
  }
  const Shot wall = shoot("globe/earth@0,20;t=9000;sun=10,0", 28, 14);
  EXPECT_TRUE(is_sand(wall.pixel(13, 4))) << "Sahara";
  EXPECT_TRUE(is_sea(wall.pixel(10, 9))) << "South Atlantic";
}

}  // namespace
}  // namespace orrery::studio
