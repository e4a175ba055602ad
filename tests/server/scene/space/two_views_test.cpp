#include "tests/server/scene/space/pilot.hpp"

namespace orrery::scene::space {
namespace {

const std::string saturn_beside_mars = "mars;t=2025-01-15;time:pause;beside=saturn";

}  // namespace

TEST(TwoViews, ShareTheFrameAcrossOrDown) {
  const Pilot wide(saturn_beside_mars);
  EXPECT_LT(glm::distance(wide.object("sun/mars").at, {320, 360}), 0.01);
  EXPECT_LT(glm::distance(wide.object("sun/saturn").at, {960, 360}), 0.01);
  EXPECT_FALSE(wide.view->viewpoint({}).warps);
  const Pilot upright(saturn_beside_mars, {400, 800, 400, 800});
  EXPECT_LT(glm::distance(upright.object("sun/saturn").at, {200, 600}), 0.01);
}

TEST(TwoViews, KeepToOneClock) {
  Pilot pilot("earth;t=2025-01-15T22:00Z;time:pause;inset=earth/paris;inset.look=180,30");
  pilot.command("rate", 3600.0);
  pilot.wait(1);
  pilot.command("step", "+day");
  Pilot second(*pilot.command("swapViews").open);
  EXPECT_EQ(second.view->utc(), "2025-01-16T23:00:00Z");
  const Pilot alone(*second.command("views", "one").open);
  EXPECT_LT(pixels_apart(alone.picture(), Pilot("earth/paris;t=2025-01-16T23:00Z;look=180,30").picture()),
            0.5);
}

TEST(TwoViews, TakeTonightFromTheFirst) {
  Pilot pilot("earth/paris;t=tonight;beside=earth/sydney");
  EXPECT_EQ(Pilot(*pilot.command("swapViews").open).view->utc(), Pilot("earth/paris;t=tonight").view->utc());
}

TEST(TwoViews, ComeBackFromTheirLink) {
  for (const LinkTime time : {LinkTime::fixed, LinkTime::now}) {
    const Pilot pilot("earth;beside=moon;beside.from=earth/tokyo;beside.fov=1deg;beside.s=T;beside.trail=1h");
    const Pilot again(pilot.view->link(time));
    EXPECT_LT(glm::distance(again.object("sun/earth/moon").at, {960, 360}), 0.5);
    EXPECT_EQ(again.value("beside.trail"), "1h");
    EXPECT_EQ(again.value("trail"), "");
  }
}

TEST(TwoViews, SteerTheOneThatADragBeganIn) {
  Pilot pilot(saturn_beside_mars);
  const std::string first = pilot.value("cq");
  const std::string second = pilot.value("beside.cq");
  pilot.drag({700, 300}, {600, 300});
  pilot.drag({600, 300}, {500, 300});
  EXPECT_EQ(pilot.value("cq"), first);
  EXPECT_NE(pilot.value("beside.cq"), second);
}

TEST(TwoViews, PickInTheSecondAndKeepItOnAJourney) {
  Pilot pilot("mars;t=2025-01-15T22:00Z;beside=earth/paris;beside.look=180,30;beside.fov=80deg");
  const glm::dvec2 sirius = pilot.object("hip:32349").at;
  pilot.send(protocol::Click{{sirius.x, sirius.y}});
  EXPECT_THAT(pilot.value("beside"), testing::StartsWith("hip:32349@"));
  pilot.command("go", "jupiter");
  EXPECT_THAT(pilot.status("/journey/from").get<std::string>(), testing::HasSubstr(";beside=hip:32349@"));
}

TEST(TwoViews, NameWhatIsWrong) {
  EXPECT_THAT([] { Pilot("mars;beside=moon;beside.t=2020-01-01"); }, refused_naming("one clock", "bad_link"));
  EXPECT_THAT([] { Pilot("mars;beside=moon;inset=sun"); }, refused_naming("two views at most", "bad_link"));
  EXPECT_THAT([] { Pilot("mars;inset=krypton"); }, refused_naming("second view", "unknown_target"));
}

}  // namespace orrery::scene::space
