#include <cstring>
#include <random>

#include <fmt/core.h>

#include "server/sky/ground.hpp"
#include "tests/server/scene/space/pilot.hpp"

namespace orrery::scene::space {

using protocol::DragMode;

TEST(Drag, MovesTheSkyWithThePointerAtAnyField) {
  for (const char* camera : {"@0,0,57Mm;from=earth;t=9776.4", "@20,0,2m;from=earth;t=9776.0;s=L"}) {
    for (const double fov : {45.0, 0.07}) {
      Pilot pilot(fmt::format("jupiter{};fov={}", camera, fov));
      pilot.send(protocol::Drag{100, 0, DragMode::look});
      EXPECT_LT(glm::distance(pilot.object("sun/jupiter").at, {740, 360}), 0.01) << camera << fov;
      pilot.drag({740, 360}, {300, 500}, DragMode::look);
      EXPECT_LT(glm::distance(pilot.object("sun/jupiter").at, {300, 500}), 0.01) << camera << fov;
    }
  }
}

TEST(Drag, KeepsTheGroundUnderThePointerAtAnyHeightAndField) {
  for (const char* camera : {"40,10,12Mm", "48,3,400km", "48.8,2.3,2km", "48,3,400Mm;fov=1", "85,10,9Mm"}) {
    Pilot pilot(fmt::format("earth/paris@{}", camera));
    const sky::Ground ground(assets::library(), {.anchor = sky::earth_target(assets::library())});
    const double level_m = ground.level_m(ground.point_m(pilot.place()));
    glm::dvec2 pointer = pilot.object("sun/earth/paris").at;
    for (const glm::dvec2& move : {glm::dvec2(90, 0), {-40, 70}, {-100, -30}}) {
      pilot.drag(pointer, pointer + move, DragMode::orbit);
      pointer += move;
      EXPECT_LT(glm::distance(pilot.object("sun/earth/paris").at, pointer), 0.5) << camera;
    }
    EXPECT_NEAR(ground.level_m(ground.point_m(pilot.place())) / level_m, 1, 1e-5) << camera;
  }
}

TEST(Drag, KeepsNorthUpAndCrossesThePole) {
  Pilot pilot("earth@10,0,15Mm;t=0");
  for (int step = 0; step < 20; ++step)
    pilot.drag({600 + step * 5, 300 + step * 3}, {605 + step * 5, 303 + step * 3});
  EXPECT_NEAR(pilot.camera().right().z, 0, 1e-3);
  EXPECT_LT(pilot.place().longitude_deg, -10);
  for (int step = 0; step < 60; ++step) {
    const picture::Camera before = pilot.camera();
    pilot.send(protocol::Drag{0, 20});
    EXPECT_NEAR(degrees_between(before.up(), pilot.camera().up()), 3.1, 0.3) << step;
  }
}

TEST(Drag, TurnsASmallOrMissedBodyAtASteadyRate) {
  for (const char* link : {"mars@0,0,12Mm", "mars@0,0,50Gm"}) {
    Pilot pilot(link);
    pilot.drag({20, 20}, {120, 20});
    EXPECT_THAT(pilot.place().longitude_deg, testing::AllOf(testing::Lt(-15), testing::Gt(-30))) << link;
    EXPECT_LT(pilot.pixels_off_centre("sun/mars"), 0.01);
  }
}

TEST(Drag, OrbitsFromAfarAndLooksNearTheGroundUnlessToldOtherwise) {
  const auto orbits = [](const char* link, const char* keys, bool alt) {
    Pilot pilot(link);
    const double longitude_deg = pilot.place().longitude_deg;
    pilot.press(keys);
    pilot.drag({640, 360}, {700, 360}, DragMode::automatic, alt);
    return std::abs(pilot.place().longitude_deg - longitude_deg) > 1e-5;
  };
  EXPECT_TRUE(orbits("earth@0,0,12Mm", "", false));
  EXPECT_FALSE(orbits("earth@0,0,12Mm", "", true));
  EXPECT_FALSE(orbits("earth@0,0,12Mm", "m", false));
  EXPECT_FALSE(orbits("earth@0,0,3km", "", false));
  EXPECT_TRUE(orbits("earth@0,0,3km", "", true));
  EXPECT_TRUE(orbits("earth@0,0,3km", "mm", false));
  EXPECT_FALSE(orbits("earth@0,0,3km", "mmm", false));
  EXPECT_FALSE(orbits("asterism:orion", "", false));
}

TEST(Zoom, WorksInAltitudeAndNeverCrossesTheSurface) {
  Pilot pilot("saturn@50,10,100Mm");
  pilot.send(protocol::Zoom{4});
  EXPECT_NEAR(pilot.place().height_m, 25e6, 10);
  for (int step = 0; step < 100; ++step) pilot.send(protocol::Zoom{3});
  EXPECT_NEAR(pilot.place().height_m, 1, 1e-3);
  for (int step = 0; step < 100; ++step) pilot.send(protocol::Zoom{1e-300});
  EXPECT_THAT(pilot.place().height_m, testing::AllOf(testing::Gt(1e24), testing::Lt(1e25))) << "beyond Virgo";
  EXPECT_NEAR(pilot.place().latitude_deg, 50, 1e-6);
}

TEST(Zoom, ClosesInOnThePointerAndChangesTheFieldWhenLanded) {
  for (const auto& [link, id] : {std::pair{"earth/paris@40,10,5Mm", "sun/earth/paris"},
                                 {"hip:11767@48,2,2m;from=earth;look=15,40", "hip:11767"}}) {
    Pilot pilot(link);
    const glm::dvec2 at = pilot.object(id).at;
    for (int step = 0; step < 10; ++step) pilot.send(protocol::Zoom{1.3, protocol::Point{at.x, at.y}});
    EXPECT_LT(glm::distance(pilot.object(id).at, at), 0.5) << link;
    EXPECT_EQ(pilot.value("fov") == "45deg", pilot.status("/landed") == false);
  }
}

TEST(Zoom, HeadsForTheBodyThatTheCameraHasTurnedTo) {
  Pilot pilot("saturn@0,0,1Gm;from=earth;t=9000");
  const double distance_m = pilot.object("sun/saturn").distance;
  pilot.send(protocol::Zoom{2});
  EXPECT_NEAR(pilot.object("sun/saturn").distance / distance_m, 0.5, 0.001);
  EXPECT_LT(pilot.pixels_off_centre("sun/saturn"), 0.01);
}

TEST(Keys, PitchAndRollWhileHeld) {
  Pilot pilot("earth;time:pause");
  const picture::Camera start = pilot.camera();
  pilot.send(protocol::Key{"ArrowUp"});
  pilot.wait(0.5);
  EXPECT_TRUE(pilot.view->in_transit());
  EXPECT_GT(glm::dot(pilot.camera().forward(), start.up()), 0.2);
  pilot.send(protocol::ReleaseKeys{});
  const picture::Camera pitched = pilot.camera();
  pilot.wait(1);
  EXPECT_FALSE(pilot.view->in_transit());
  EXPECT_EQ(pilot.camera().world_from_eye, pitched.world_from_eye);

  pilot.send(protocol::Key{"ArrowLeft"});
  pilot.wait(1);
  pilot.send(protocol::Key{"ArrowLeft", false});
  EXPECT_LT(degrees_between(pilot.camera().forward(), pitched.forward()), 1e-9);
  EXPECT_LT(glm::dot(pilot.camera().up(), pitched.right()), -0.5);
}

TEST(Keys, SetTheFieldAndTheClock) {
  Pilot pilot("earth;t=0");
  pilot.press(",,.");
  EXPECT_EQ(pilot.value("fov"), "36deg");
  pilot.press("/lllkj");
  EXPECT_EQ(pilot.value("fov"), "45deg");
  pilot.wait(15);
  pilot.press(" ");
  pilot.wait(15);
  EXPECT_EQ(pilot.view->utc(), "2000-01-01T11:59:00Z");
  EXPECT_THAT(pilot.link(), testing::EndsWith("time:pause,rate=-4"));
  pilot.press("\\n");
  pilot.wait(5);
  EXPECT_EQ(pilot.view->utc(), "2025-03-21T12:00:35Z");
  pilot.command("time", "2024-02-29");
  pilot.command("step", "+year");
  pilot.command("rate", 86400.0);
  pilot.wait(2);
  EXPECT_EQ(pilot.view->utc(), "2025-03-02T00:00:00Z");
}

TEST(Keys, HideAllAnnotationsAndRestoreExactlyThose) {
  Pilot pilot("earth");
  pilot.press("a;U");
  EXPECT_EQ(pilot.value("s"), "aeU");
  pilot.press("V");
  EXPECT_EQ(pilot.value("s"), "alpoU");
  pilot.press("V");
  EXPECT_EQ(pilot.value("s"), "aeU");
}

TEST(Commands, EachHasItsOwnKeyAndThoseInTheHelpNeedNoValue) {
  std::vector<std::string_view> keys;
  for (const LayerRow& row : scene_under_test().layers()) {
    if (!row.key.empty()) keys.push_back(row.key);
  }
  for (const CommandRow& row : scene_under_test().commands()) {
    if (row.keys.size() == 1) keys.push_back(row.keys);
    if (row.group.empty()) continue;
    Pilot pilot("jupiter");
    EXPECT_NO_THROW(pilot.command(std::string(row.id))) << row.id;
    pilot.wait(2);
    EXPECT_FALSE(pilot.view->in_transit()) << row.id;
  }
  std::ranges::sort(keys);
  EXPECT_EQ(std::ranges::adjacent_find(keys), keys.end());
}

TEST(Commands, ThatAreWrongChangeNothing) {
  Pilot pilot("sun;t=0");
  const std::string before = pilot.link();
  EXPECT_THAT([&] { pilot.command("warp"); }, refused_naming("warp", "bad_command"));
  EXPECT_THAT([&] { pilot.command("land"); }, refused_naming("no ground", "bad_command"));
  EXPECT_THAT([&] { pilot.command("rate", 1e30); }, refused_naming("rate", "bad_command"));
  EXPECT_THAT([&] { pilot.command("dragMode", "spin"); }, refused_naming("dragMode", "bad_command"));
  EXPECT_THAT([&] { pilot.command("go", "krypton"); }, refused_naming("krypton", "unknown_target"));
  EXPECT_FALSE(pilot.send(protocol::Key{"F13"}).changed);
  EXPECT_EQ(pilot.link(), before);
}

TEST(Input, OfAnyKindInAnyOrderLeavesAViewThatOpensAgain) {
  std::mt19937 random(12);
  const auto between = [&](double least, double most) {
    return std::uniform_real_distribution(least, most)(random);
  };
  const auto any = [&](const auto& list) { return std::data(list)[random() % std::size(list)]; };
  const auto places = {"sun",        "phobos",    "saturn",   "earth/quito",
                       "moon/tycho", "hip:71683", "milkyway", "asterism:crux"};
  for (int round = 0; round < 20; ++round) {
    Pilot pilot(any(places), {between(1, 900), between(1, 900)});
    for (int step = 0; step < 60; ++step) {
      const double reach = std::pow(10, between(0, 5));
      const protocol::Point at{between(-reach, reach), between(-reach, reach)};
      const std::array<protocol::Input, 9> inputs{
          protocol::Drag{at.y, at.x, static_cast<DragMode>(random() % 4), random() % 2 == 0, at},
          protocol::Zoom{std::pow(10, between(-7, 7)), at},
          protocol::Click{at, 2},
          protocol::Command{std::string(any(scene_under_test().commands()).id)},
          protocol::Command{std::string(any(scene_under_test().commands()).id), random() % 2 == 0},
          protocol::Command{any(std::array{"go", "target", "skyView"}), any(places)},
          protocol::Command{"scale", between(0, 1)},
          protocol::Command{"rate", at.x * reach},
          protocol::Pose{{at.x, at.y, 1, reach}}};
      try {
        pilot.send(any(inputs));
      } catch (const protocol::Error& refusal) {
        EXPECT_NE(refusal.code(), "unknown_target");
      }
      pilot.wait(between(0, 1));
      const std::string link = pilot.link();
      ASSERT_NO_THROW(Pilot{link}) << link;
      ASSERT_GE(pilot.view->seconds_until_moved(pilot.context.viewport), 0) << link;
      ASSERT_NEAR(glm::determinant(pilot.camera().world_from_eye), 1, 1e-9) << link;
    }
  }
}

TEST(Riding, HoldsPlutoStill) {
  Pilot pilot("pluto@0,0,4.75Mm;t=9233");
  for (int frame = 0; frame < 120; ++frame) {
    pilot.wait(1.0 / 60);
    ASSERT_LT(pilot.pixels_off_centre("sun/pluto"), 0.1);
  }
}

TEST(Riding, TurnsWithTheGroundOnlyWhenLanded) {
  Pilot landed("earth@48.85,2.35,2m;look=0,48.85");
  Pilot aloft("earth@48.85,2.35,2Mm");
  landed.wait(6 * 3600);
  aloft.wait(6 * 3600);
  EXPECT_NEAR(landed.place().longitude_deg, 2.35, 1e-9);
  EXPECT_LT(landed.degrees_off_centre("hip:11767"), 1);
  EXPECT_NEAR(aloft.place().longitude_deg, 2.35 - 90.246, 0.01);
}

TEST(Riding, StaysOverTheGroundWhenLow) {
  Pilot over_paris("earth/paris@48.8,2.3,20km");
  Pilot eclipse("sun@32.78,-96.8,200m;from=earth;t=2024-04-08T18:00Z;fov=3deg");
  over_paris.wait(3600);
  eclipse.wait(3600);
  EXPECT_LT(over_paris.pixels_off_centre("sun/earth/paris"), 0.01);
  EXPECT_NEAR(eclipse.place().longitude_deg, -96.8, 1e-9);
  EXPECT_NEAR(eclipse.degrees_off_centre("sun"), 360 / 365.25 / 24, 0.005);
}

TEST(Riding, MovesNothingNearWhenItFollowsAFarBody) {
  const std::string near_earth = Pilot("earth;t=9000").link().substr(std::strlen("sun/earth"));
  const picture::Object before = Pilot("earth" + near_earth).object("sun/earth");
  for (const char* far : {"neptune", "phobos"}) {
    Pilot following(far + near_earth + ";from=earth");
    following.press("f");
    const picture::Object after = Pilot(following.link()).object("sun/earth");
    EXPECT_LT(glm::distance(after.at, before.at), 0.5) << far;
    EXPECT_NEAR(after.radius, before.radius, 0.1) << far;
  }
}

TEST(Riding, TracksAndFollows) {
  Pilot pilot("moon@0,0,50Mm;from=earth;t=9000");
  pilot.press("t");
  pilot.wait(5 * 86400);
  EXPECT_LT(pilot.pixels_off_centre("sun/earth/moon"), 0.01);
  pilot.press("tf");
  const picture::Object before = pilot.object("sun/earth/moon");
  pilot.wait(9 * 86400);
  EXPECT_LT(pilot.pixels_off_centre("sun/earth/moon"), 0.01);
  EXPECT_NEAR(pilot.object("sun/earth/moon").radius, before.radius, 1e-6);
  EXPECT_EQ(pilot.value("s"), "F");
}

TEST(Pace, PromisesNoLongerThanHalfAPixelTakes) {
  for (const auto& [link, id] : {std::pair{"earth/paris@48,2,12Mm", "sun/earth/paris"},
                                 {"hip:32349@-20,0,2m;from=earth;s=L", "hip:32349"},
                                 {"moon@0,0,50Mm;from=earth;fov=1", "sun/earth/moon"},
                                 {"sun@80,0,200Gm;time:rate=-1000", "sun/mercury"}}) {
    Pilot pilot(link);
    const glm::dvec2 before = pilot.object(id).at;
    pilot.wait(pilot.view->seconds_until_moved(pilot.context.viewport));
    EXPECT_THAT(glm::distance(pilot.object(id).at, before),
                testing::AllOf(testing::Gt(0.05), testing::Lt(0.51)))
        << link;
  }
}

TEST(Pace, LetsQuietViewsRest) {
  EXPECT_TRUE(std::isinf(Pilot("earth;time:pause").view->seconds_until_moved({})));
  Pilot pilot("earth/paris");
  EXPECT_GT(Pilot("earth").view->seconds_until_moved({}), 10);
  EXPECT_GT(pilot.view->seconds_until_moved({}), 2);
  const auto status = pilot.view->status();
  pilot.wait(1000);
  EXPECT_EQ(pilot.view->status(), status);
  EXPECT_EQ(status["place"]["timeZone"], "Europe/Paris");
}

}  // namespace orrery::scene::space
