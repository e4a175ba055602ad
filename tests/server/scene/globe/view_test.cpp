#include <cmath>
#include <filesystem>
#include <fstream>

#include <glm/trigonometric.hpp>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "protocol/error.hpp"
#include "render/picture/picture.hpp"
#include "server/assets/library.hpp"
#include "server/scene/globe/globe_scene.hpp"
#include "tests/opened_by.hpp"

namespace orrery::scene::globe {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const Context context{.unix_s = 1'750'000'000};
const std::string plain = "globe/earth@0,0;t=9000.00000jd;sun=0,0";

const Scene& the_scene() {
  static const auto made = make_scene(assets::load_library("data"));
  return *made;
}

struct Visit {
  explicit Visit(const std::string& link) : view(opened_by(the_scene(), link, context)) {}

  Visit& press(const std::string& key, int times = 1) {
    for (int time = 0; time < times; ++time) {
      view->apply(protocol::Key{key, true}, context);
      view->apply(protocol::Key{key, false}, context);
    }
    return *this;
  }
  Visit& wait(double seconds) {
    view->advance(seconds, context);
    return *this;
  }
  std::string link() const { return view->link(LinkTime::fixed); }
  picture::Picture drawn() const { return view->picture(context.viewport, picture::Detail::still); }
  picture::MappedGlobe globe() const { return std::get<picture::MappedGlobe>(drawn().drawings.back()); }
  glm::dvec2 sun_deg() const {
    const auto sun = picture::GlobePoint::towards(globe().to_sun);
    return glm::degrees(glm::dvec2(sun.latitude_rad, sun.longitude_rad));
  }

  std::unique_ptr<View> view;
};

TEST(GlobeKeys, TurnAndRollByTwoAndAHalfDegrees) {
  EXPECT_THAT(Visit(plain).press("w").link(), StartsWith("globe/earth@2.5,0;"));
  EXPECT_THAT(Visit(plain).press("s", 3).press("a").link(), StartsWith("globe/earth@-7.5,-2.5;"));
  EXPECT_THAT(Visit(plain).press("w", 50).press("d", 74).link(), StartsWith("globe/earth@90,-175;"));
  EXPECT_EQ(Visit(plain).press("q").link(), plain + ";roll=2.5");
  EXPECT_EQ(Visit(plain).press("e", 2).link(), plain + ";roll=-5");
}

TEST(GlobeKeys, FlipThePolesAndReset) {
  Visit visit(plain);
  EXPECT_THAT(visit.press("p").link(), StartsWith("globe/earth@90,0;"));
  EXPECT_THAT(visit.press("p").link(), StartsWith("globe/earth@-90,0;"));
  EXPECT_EQ(visit.press("q").press("r").link(), plain);
}

TEST(GlobeKeys, SpinStopsAtNinetyDegreesASecondEitherWay) {
  EXPECT_THAT(Visit(plain).press("+", 40).wait(1).link(), StartsWith("globe/earth@0,-90;"));
  EXPECT_THAT(Visit(plain).press("-", 40).wait(0.5).link(), StartsWith("globe/earth@0,45;"));
}

TEST(GlobeKeys, SpacePausesAndThenNothingMoves) {
  Visit visit(plain);
  EXPECT_LT(visit.view->seconds_until_moved(context.viewport), 1.0 / 60);
  EXPECT_EQ(visit.press(" ").wait(5).link(), plain + ";time:pause");
  EXPECT_TRUE(std::isinf(visit.view->seconds_until_moved(context.viewport)));
}

TEST(GlobeKeys, ArrowsMoveTheSunWithinTheTropics) {
  const std::string still = plain + ";spin=0";
  EXPECT_NEAR(Visit(still).press("ArrowRight", 2).wait(2).sun_deg().y, -15, 1e-4);
  EXPECT_NEAR(Visit(still).press("ArrowLeft", 12).wait(2).sun_deg().y, 90, 1e-4);
  // The tilts of the Earth, Mars and the Moon (to the ecliptic).
  EXPECT_NEAR(Visit(still).press("ArrowUp", 20).wait(2).sun_deg().x, 23.44, 0.02);
  EXPECT_NEAR(Visit(still).press("2").press("ArrowDown", 20).wait(2).sun_deg().x, -25.19, 0.02);
  EXPECT_NEAR(Visit(still).press("3").press("ArrowUp", 20).wait(2).sun_deg().x, 1.54, 0.05);
}

TEST(GlobeKeys, EscapeLeavesForTheSameBody) {
  EXPECT_EQ(Visit(plain).press("3").view->apply(protocol::Key{"Escape"}, context).open, "sun/earth/moon");
}

TEST(GlobeView, OpensOnTheLitSideAndStaysThere) {
  for (const std::string link :
       {"globe", "globe/mars", "globe/moon", "globe/moon;t=2024-04-08", "globe/sun/jupiter;t=-9000"}) {
    Visit visit(link);
    for (const char* key : {"", "2", "3", "1"}) {
      const picture::MappedGlobe globe = visit.press(key).wait(1234.5).globe();
      EXPECT_GT(glm::dot(globe.shape.middle.direction(), glm::dvec3(globe.to_sun)), 0.75) << link << key;
    }
  }
}

TEST(GlobeView, WithNoTimeItOpensOnTheBestKnownFace) {
  EXPECT_THAT(Visit("globe/moon").link(), StartsWith("globe/moon@0,0;"));
  EXPECT_THAT(Visit("globe/earth").press("3").link(), StartsWith("globe/moon@0,0;"));
  EXPECT_THAT(Visit("globe/earth;t=now").link(), Not(HasSubstr("sun=")));
}

TEST(GlobeView, TheSunIsTheTrueOneOfItsDate) {
  // The greatest eclipse of 2024-04-08: the Sun at declination 7.59, with the equation of time at -1.7 min.
  const glm::dvec2 sun = Visit("globe/earth;t=2024-04-08T18:17:20Z").sun_deg();
  EXPECT_NEAR(sun.x, 7.59, 0.02);
  EXPECT_NEAR(sun.y, -(6 + (17.33 - 1.7) / 60) * 15, 0.05);
  EXPECT_NEAR(Visit("globe/earth;t=2024-04-08T18:17:20Z;spin=0").wait(3600).sun_deg().y, sun.y - 15, 0.01);
}

TEST(GlobeView, TheSpinLeavesTheStarsAndTheStatusAlone) {
  Visit visit("globe/earth");
  const glm::dvec3 forward = visit.drawn().camera.forward();
  const nlohmann::json status = visit.view->status();
  EXPECT_LT(glm::distance(visit.wait(7).drawn().camera.forward(), forward), 1e-9);
  EXPECT_EQ(visit.view->status(), status);
}

TEST(GlobeView, TheGroundFollowsADragHoweverItIsRolled) {
  for (const char* more : {"", ";roll=70", ";flat=1;zoom=3"}) {
    Visit visit(std::string("globe/earth@20,40;spin=0") + more);
    const picture::GlobeShape before = visit.globe().shape;
    visit.view->apply(protocol::Drag{6, -4}, context);
    const glm::dvec2 moved = visit.globe().shape.project(before.middle).at - before.project(before.middle).at;
    EXPECT_LT(glm::distance(moved, {6, -4}), 0.1) << more;
  }
}

TEST(GlobeView, UnrollsOverASecondOrSoWithTheSameSun) {
  Visit visit(plain + ";spin=0");
  EXPECT_THAT(visit.press("m").link(), HasSubstr(";flat=1"));
  EXPECT_NEAR(visit.wait(0.7).globe().shape.flatness, 0.5, 0.01);
  EXPECT_TRUE(visit.view->in_transit());
  EXPECT_EQ(visit.wait(0.8).globe().shape.flatness, 1);
  EXPECT_FALSE(visit.view->in_transit());
  EXPECT_EQ(visit.sun_deg(), glm::dvec2(0));
}

TEST(GlobeLinks, ComeBackAsTheyWereWritten) {
  const std::string full =
      "globe/"
      "mars@-12.5,170.25;t=9000.50000jd;sun=10,-80;roll=-15;zoom=2.5;spin=-35;flat=1;stars=0;s=v;time:pause";
  EXPECT_EQ(Visit(full).link(), full);
  EXPECT_EQ(Visit(" https://host/#Globe/Earth@0,%20360,12Mm;T=9000;sun=0,0;odd=1 ").link(), plain);
  EXPECT_THAT(Visit(plain).view->link(LinkTime::now), Not(HasSubstr("sun=")));
  EXPECT_TRUE(Visit("globe/earth").view->opened_at_real_time());
  EXPECT_FALSE(Visit(plain).view->opened_at_real_time());
}

TEST(GlobeLinks, KeepThePresentAsThePresent) {
  const Context later{.unix_s = context.unix_s + 6 * 3600};
  Visit visit(plain);
  EXPECT_EQ(visit.view->link(LinkTime::resumed), plain);
  const glm::dvec2 sun_deg = visit.press("n").wait(5).sun_deg();
  const auto again = opened_by(the_scene(), visit.view->link(LinkTime::resumed), later);
  EXPECT_EQ(again->status()["clock"]["live"], true);
  const auto drawn = again->picture({}, picture::Detail::still);
  const auto sun = picture::GlobePoint::towards(std::get<picture::MappedGlobe>(drawn.drawings.back()).to_sun);
  EXPECT_NEAR(std::remainder(glm::degrees(sun.longitude_rad) - sun_deg.y, 360), -90, 0.1);

  // A spinning globe comes back with the light that it had.
  Visit spinning("globe/mars");
  spinning.wait(3);
  EXPECT_EQ(Visit(spinning.view->link(LinkTime::resumed)).link(), spinning.link());
  EXPECT_EQ(Visit(spinning.press(" ").view->link(LinkTime::now)).view->status()["sunMoved"], false);
}

std::string refusal(const std::function<void()>& attempt) {
  try {
    attempt();
  } catch (const protocol::Error& error) {
    return error.code() + ": " + error.what();
  }
  return "accepted";
}

TEST(GlobeLinks, WrongValuesAreNamed) {
  for (const auto& [link, expected] : {std::pair{"globe/vulcan", "unknown_target: .*vulcan.*"},
                                       {"globe/earth@91,0", "bad_link: .*position.*"},
                                       {"globe/earth;sun=5", "bad_link: .*sun.*"},
                                       {"globe/earth;spin=91", "bad_link: .*spin.*"},
                                       {"globe/earth;zoom=0", "bad_link: .*zoom.*"},
                                       {"globe/earth;flat=maybe", "bad_link: .*flat.*"}}) {
    EXPECT_THAT(refusal([text = link] { Visit{text}; }), testing::MatchesRegex(expected));
  }
  Visit visit(plain);
  EXPECT_THAT(refusal([&] { visit.view->apply(protocol::Command{"spin", 200.0}, context); }),
              StartsWith("bad_command"));
  EXPECT_EQ(visit.link(), plain);
}

/// The globe's map of a body, when a user's descriptor of it has these `maps`.
picture::Image map_with(const std::string& slug, const nlohmann::json& maps) {
  const auto folder = std::filesystem::temp_directory_path() / ("orrery-globe-" + std::to_string(getpid()));
  std::filesystem::create_directories(folder);
  std::ofstream(folder / (slug + ".json")) << nlohmann::json{{"maps", maps}};
  const auto scene = make_scene(assets::load_library("data", folder));
  std::filesystem::remove_all(folder);
  const picture::Picture drawn =
      opened_by(*scene, "globe/" + slug, context)->picture({}, picture::Detail::still);
  return std::get<picture::MappedGlobe>(drawn.drawings.back()).map->load();
}

TEST(GlobeMaps, AUsersMapMayBeInEitherProjection) {
  const picture::Image shipped = Visit("globe/moon").globe().map->load();
  EXPECT_TRUE(
      map_with("mars", {{"mollweide", "maps/moon-mollweide.jpg"}, {"normals", "maps/moon-normals.png"}})
          .bytes == shipped.bytes);

  // The baking tool and the server each project the Moon by themselves.
  const picture::Image own = map_with("mars", {{"colour", "maps/moon.jpg"}});
  ASSERT_EQ(own.bytes.size(), shipped.bytes.size());
  double difference = 0;
  for (std::size_t byte = 0; byte < own.bytes.size(); byte += 4)
    difference += std::abs(own.bytes[byte] - shipped.bytes[byte]);
  EXPECT_LT(difference / own.width / own.height, 3);
}

}  // namespace
}  // namespace orrery::scene::globe
