#include <epoxy/gl.h>

#include "tests/allocations.hpp"
#include "tests/opened_by.hpp"
#include "tests/pictures/studio.hpp"
#include "tests/server/scene/code_city/support.hpp"

namespace orrery::scene::code_city {
namespace {

class CityPicture : public CityTest {
 protected:
  void draw(const View& view) { image = studio::draw(shown(view)).image; }

  glm::ivec3 colour_at(const View& view, const glm::dvec3& point) const {
    const protocol::Point at = place_of(view, point);
    const std::uint8_t* pixel = &image.bytes[image.offset(static_cast<int>(at.x), static_cast<int>(at.y))];
    return {pixel[0], pixel[1], pixel[2]};
  }

  picture::Image image;
  const std::string bare = ";labels=0;legend=0;arrows=0";
};

TEST_F(CityPicture, ShowsThePaletteAndShadesEachFaceDifferently) {
  const auto view = open(bare + ";az=-40");
  draw(*view);
  EXPECT_EQ(glm::ivec3(image.bytes[0], image.bytes[1], image.bytes[2]), glm::ivec3(0x10, 0x13, 0x1a));
  EXPECT_EQ(colour_at(*view, {40, 0, 45}), glm::ivec3(0x08, 0x09, 0x0c));
  EXPECT_EQ(colour_at(*view, on_app), glm::ivec3(0x23, 0x28, 0x33));
  EXPECT_GT(colour_at(*view, roof_of_a).g, colour_at(*view, {4, 8, 8}).g + 20);
  EXPECT_GT(colour_at(*view, {4, 8, 8}).g, colour_at(*view, {8, 8, 11}).g + 20);
  EXPECT_GT(colour_at(*view, roof_of_a).g, colour_at(*view, {7, 1.35, 47}).g + 50);
}

TEST_F(CityPicture, ANearTowerHidesAFarOneFromEitherSide) {
  // Along the row of A and B. As X's fan-in, A is amber.
  for (const auto& [azimuth, sees_b] : {std::pair{90, true}, {-90, false}}) {
    const auto view = opened_by(*scene,
                                fmt::format("city@23,2,8;d=50;az={};el=1;sel=b:X;city={}{}", azimuth,
                                            store->add(city::samples::shop)->hash, bare),
                                context);
    draw(*view);
    const glm::ivec3 colour = colour_at(*view, {38, 2.5, 9});
    EXPECT_EQ(colour.g > colour.r, sees_b) << azimuth;
  }
}

TEST_F(CityPicture, ASelectionShowsThroughTowersAndFromAfar) {
  const std::string keys =
      ";externals=0;fanIn=0;fanOut=0;city=" + store->add(city::samples::shop)->hash + bare;
  // B and its district lie wholly behind A from the first place, and are under a pixel from the second.
  for (const char* camera : {"city@8,2,8;d=9;az=-90;el=1", "city@8,2,8;d=30000;az=0;el=40"}) {
    for (const char* id : {"b:B", "d:core"}) {
      draw(*opened_by(*scene, fmt::format("{};sel={}{}", camera, id, keys), context));
      int violet = 0;
      for (std::size_t i = 0; i < image.bytes.size(); i += 4)
        violet += image.bytes[i + 2] > image.bytes[i + 1] + 40 && image.bytes[i] > image.bytes[i + 1] ? 1 : 0;
      EXPECT_GT(violet, 25) << camera << " " << id;
    }
  }
}

TEST_F(CityPicture, TowersDrawnAsOneKeepTheCitysBrightness) {
  const auto view = open_text(city::samples::grid(5000), bare + ";d=1600");
  const auto light = [&](float threshold_px) {
    picture::Picture picture = shown(*view);
    std::get<picture::Blocks>(picture.drawings[0]).lod.towers_px = threshold_px;
    const studio::Shot shot = studio::draw(picture);
    return shot.brightness(shot.centre(), 25);
  };
  for (const float threshold_px : {5, 10}) EXPECT_NEAR(light(threshold_px), light(0), 15) << threshold_px;
}

TEST_F(CityPicture, ATowerHidesAnArcBehindItButNotBeforeIt) {
  // The heavy arc from A to B, nine tenths of the way: by hand, from the roofs and the middle's height.
  const glm::dvec3 on_arc{35, 0.01 * 10.35 + 0.18 * 31.175 + 0.81 * 4.7, 8 + 0.18 * 3};
  for (const auto& [azimuth, seen] : {std::pair{90, true}, {-90, false}}) {
    const auto view = opened_by(*scene,
                                fmt::format("city@35,8,8;d=60;az={};el=1;labels=0;legend=0;city={}", azimuth,
                                            store->add(city::samples::shop)->hash),
                                context);
    draw(*view);
    const glm::ivec3 colour = colour_at(*view, on_arc);
    EXPECT_EQ(colour.g > colour.r + 30, seen) << azimuth;
  }
}

TEST_F(CityPicture, TheGroundIsWholeWhenItReachesBehindTheEye) {
  const auto view = opened_by(
      *scene, "city@20,0,25;d=3;az=90;el=20;city=" + store->add(city::samples::shop)->hash + bare, context);
  draw(*view);
  for (const int x : {0, 640, 1279}) EXPECT_EQ(image.bytes[image.offset(x, 719) + 2], 0x33) << x;
}

TEST_F(CityPicture, ADistantCityIsAsBrightInMotionAsAtRest) {
  const auto view = open_text(city::samples::grid(5000), bare + ";d=1200");
  const auto light = [&](picture::Detail detail) {
    const studio::Shot shot = studio::draw(view->picture(context.viewport, detail));
    return shot.brightness(shot.centre(), 20);
  };
  EXPECT_GT(light(picture::Detail::still), 80);
  EXPECT_NEAR(light(picture::Detail::motion), light(picture::Detail::still), 12);
}

TEST_F(CityPicture, FramesInMotionAllocateNothing) {
  const auto view = open_text(city::samples::grid(2000), ";d=150");
  const auto one_turn = [&] {
    for (int step = 0; step < 6; ++step) {
      view->apply(protocol::Drag{240, 0}, context);
      studio::renderer().draw(view->picture(context.viewport, picture::Detail::motion), image);
    }
  };
  EXPECT_GT(allocations_in(one_turn), 0);
  EXPECT_EQ(allocations_in(one_turn), 0);
}

TEST_F(CityPicture, IsTheSameWhenDrawnInRows) {
  for (const auto& view : {open(), open_text(city::samples::grid(3000), ";sel=0;d=200")}) {
    draw(*view);
    picture::Image in_rows;
    for (int first = 0; first < 720; first += 90)
      studio::renderer().draw_rows(shown(*view), first, 90, {&in_rows});
    EXPECT_TRUE(in_rows.bytes == image.bytes);
  }
}

/// Leaves out a draw of one vertex, which only compiles a shader.
template <auto& Function, std::size_t PlaceOfVertexCount>
class CountedCalls {
 public:
  CountedCalls() {
    real = Function;
    count = 0;
    Function = [](auto... arguments) {
      if (std::get<PlaceOfVertexCount>(std::tuple(arguments...)) > 1) ++count;
      real(arguments...);
    };
  }
  ~CountedCalls() { Function = real; }

  static inline std::remove_reference_t<decltype(Function)> real = nullptr;
  static inline int count = 0;
};

TEST_F(CityPicture, DrawCallsDoNotGrowWithTheCity) {
  draw(*open());  // libepoxy finds each function at its first call.
  for (const int buildings : {10, 5000}) {
    const auto view = open_text(city::samples::grid(buildings));
    const CountedCalls<glDrawElements, 1> indexed;
    const CountedCalls<glDrawArrays, 2> plain;
    draw(*view);
    // Plates, shadows, towers and arcs, since no tower is a speck; what backs the text, and the text.
    EXPECT_EQ(indexed.count, 4);
    EXPECT_EQ(plain.count, 2);
  }
}

}  // namespace
}  // namespace orrery::scene::code_city
