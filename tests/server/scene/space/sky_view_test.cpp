#include "tests/server/scene/space/pilot.hpp"

namespace orrery::scene::space {
namespace {

/// A phone lies face up with its top to the north. It is tilted up about east, then turned clockwise.
protocol::Pose phone_facing(double azimuth_deg, double elevation_deg) {
  const double tilt = (90 + elevation_deg) * std::numbers::pi / 360;
  const double turn = -azimuth_deg * std::numbers::pi / 360;
  return {{std::cos(turn) * std::sin(tilt), std::sin(turn) * std::sin(tilt), std::sin(turn) * std::cos(tilt),
           std::cos(turn) * std::cos(tilt)}};
}

}  // namespace

TEST(SkyView, LandsNowAndFindsPolaris) {
  Pilot pilot("saturn;t=0;s=alp;scale=0.5;time:pause");
  pilot.command("skyView", "48.85,2.35");
  pilot.send(phone_facing(0, 48.85));
  EXPECT_LT(pilot.degrees_off_centre("hip:11767"), 1);
  EXPECT_EQ(pilot.view->utc(), "2025-03-21T12:00:00Z");
  EXPECT_EQ(pilot.value("s"), "LA");
  EXPECT_EQ(pilot.status("/clock/paused"), false);
  // It is noon, so the star shows only because the air is off.
  EXPECT_FALSE(pilot.object("hip:11767").hidden);
  EXPECT_FALSE(Pilot(pilot.link()).object("hip:11767").hidden);
  pilot.command("skyView", false);
  EXPECT_EQ(pilot.value("s"), "L");
  EXPECT_TRUE(pilot.object("hip:11767").hidden);
}

TEST(SkyView, PutsEastToTheLeftOfSouth) {
  // An hour before noon on the equinox, from 45 N, the Sun bears 159.3 and is 43.1 high.
  Pilot pilot("earth", {}, noon_21_march_2025_unix_s - 86400 - 3600 + 445);
  pilot.command("skyView", "45,0");
  pilot.send(phone_facing(159.3, 43.1));
  EXPECT_LT(pilot.degrees_off_centre("sun"), 0.15);
  pilot.send(phone_facing(180, 43.1));
  EXPECT_LT(pilot.object("sun").at.x, 500);
}

TEST(SkyView, WorksOnTheMoon) {
  Pilot pilot("moon@0,0,100km");
  pilot.command("skyView", true);
  pilot.send(phone_facing(0, 90));
  EXPECT_LT(pilot.degrees_off_centre("sun/earth"), 10);
  pilot.command("skyView", "moon/tycho");
  pilot.send(phone_facing(16, 45));
  EXPECT_LT(pilot.degrees_off_centre("sun/earth"), 10);
}

TEST(SkyView, PoseOutranksAllOtherSteering) {
  Pilot pilot("earth;time:pause");
  EXPECT_FALSE(pilot.send(phone_facing(0, 0)).changed);
  pilot.command("skyView", "earth/paris");
  pilot.command("pause");
  pilot.send(phone_facing(70, 20));
  const picture::Camera posed = pilot.camera();
  pilot.drag({100, 100}, {300, 200});
  pilot.send(protocol::Zoom{2, protocol::Point{10, 10}});
  pilot.send(protocol::Key{"ArrowUp"});
  pilot.press("1ctfgLOS[");
  pilot.wait(2);
  EXPECT_EQ(pilot.camera().world_from_eye, posed.world_from_eye);
  EXPECT_EQ(pilot.target(), "sun/earth/moon");
  pilot.command("home");
  EXPECT_EQ(pilot.status("/skyView"), false);
}

TEST(SkyView, CalibrationMendsACompass) {
  Pilot pilot("earth");
  pilot.command("skyView", "45,0");
  protocol::Pose north = phone_facing(12, 45);
  north.calibration = phone_facing(-12, -90).enu_from_eye;
  pilot.send(north);
  EXPECT_LT(pilot.degrees_off_centre("hip:11767"), 1);
  EXPECT_THAT([&] { pilot.send(protocol::Pose{{0, 0, 0, 0}}); }, refused_naming("length", "bad_message"));
}

TEST(SkyView, ListsWhatIsUpBrightestFirst) {
  Pilot pilot("earth@45,0,2m;t=2025-03-20T11:07:25Z;s=L");
  const auto objects = nlohmann::json::parse(*pilot.command("bearings").reply)["objects"];
  EXPECT_EQ(objects[0]["name"], "Sun");
  EXPECT_NEAR(objects[0]["azimuthDeg"], 159.3, 0.1);
  EXPECT_NEAR(objects[0]["elevationDeg"], 43.1, 0.1);
  EXPECT_EQ(objects.back()["name"], "Polaris");
  EXPECT_THAT(objects.dump(),
              testing::AllOf(testing::HasSubstr("Jupiter"), testing::Not(testing::HasSubstr("Canopus"))));
}

}  // namespace orrery::scene::space
