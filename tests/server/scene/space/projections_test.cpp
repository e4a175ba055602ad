#include "tests/server/scene/space/pilot.hpp"

namespace orrery::scene::space {
namespace {

const std::string london_at_night = "earth/london;t=2027-01-15T21:00:00Z;time:pause";

TEST(Projections, ZoomingOutFromTheGroundEndsInTheWholeSky) {
  for (const picture::Viewport& screen : {picture::Viewport{}, picture::Viewport{390, 844, 390, 844}}) {
    Pilot pilot(london_at_night + ";look=120,20;fov=70", screen);
    picture::Camera before = pilot.camera();
    for (int step = 0; step < 90; ++step) {
      pilot.send(protocol::Zoom{1 / 1.03, protocol::Point{100, 100}});
      pilot.wait(1.0 / 60);
      const picture::Camera now = pilot.camera();
      // Nothing jumps as the projection changes.
      EXPECT_LT(degrees_between(now.ray({20, 20}), before.ray({20, 20})), 6) << step;
      before = now;
    }
    EXPECT_FALSE(pilot.view->in_transit());
    EXPECT_EQ(pilot.value("proj"), "stereographic");
    const picture::Picture whole = pilot.picture();
    for (const char* point : {"N", "E", "S", "W"})
      EXPECT_THAT(whole.labels, testing::Contains(testing::Field(&picture::Label::text, point)));
    EXPECT_THAT(pilot.view->description(), testing::HasSubstr("straight up"));

    pilot.send(protocol::Zoom{6});
    pilot.wait(1);
    EXPECT_EQ(pilot.value("proj"), "");
    EXPECT_FALSE(pilot.camera().curved());
  }
}

TEST(Projections, AWidePerspectiveLinkStaysOne) {
  const Pilot pilot(london_at_night + ";look=120,20;fov=150");
  EXPECT_FALSE(pilot.camera().curved());
  EXPECT_EQ(pilot.value("fov"), "150deg");
}

TEST(Projections, ClicksDragsAndLinksWorkInEach) {
  for (const char* keys :
       {";proj=stereographic", ";proj=fisheye", ";proj=fisheye;tilt=25", ";proj=panorama", ";style=chart"}) {
    SCOPED_TRACE(keys);
    Pilot pilot(london_at_night + keys);
    const glm::dvec2 jupiter = pilot.object("sun/jupiter").at;
    pilot.send(protocol::Click{{jupiter.x, jupiter.y}});
    EXPECT_EQ(pilot.target(), "sun/jupiter");

    pilot.drag(jupiter,
               jupiter + glm::dvec2(0, 40) + glm::dvec2(keys == std::string(";proj=panorama") ? 40 : 0, 0));
    EXPECT_GT(glm::distance(pilot.object("sun/jupiter").at, jupiter), 20);
    const Pilot again(pilot.link());
    EXPECT_EQ(again.link(), pilot.link());
    EXPECT_LT(glm::distance(again.object("sun/jupiter").at, pilot.object("sun/jupiter").at), 0.1);
  }
}

TEST(Projections, ADomeKeepsItsFieldOnAJourneyAndHasTheSubjectInFront) {
  Pilot pilot(london_at_night, {800, 800, 800, 800});
  pilot.command("dome", 10.0);
  pilot.command("go", "saturn");
  pilot.wait(60);
  EXPECT_EQ(pilot.value("fov"), "180deg");
  // 35 degrees above a horizon that the tilt lifts by 10.
  EXPECT_NEAR(pilot.object("sun/saturn").at.x, 400, 0.5);
  EXPECT_NEAR(pilot.object("sun/saturn").at.y, 400 + 400 * 45.0 / 90, 0.5);
}

TEST(Projections, RefusalsNameTheLimit) {
  EXPECT_THAT([] { Pilot("earth;proj=mercator"); },
              refused_naming("stereographic, fisheye or panorama", "bad_link"));
  EXPECT_THAT([] { Pilot("earth;proj=fisheye;fov=361"); }, refused_naming("360", "bad_link"));
  EXPECT_THAT([] { Pilot("earth;fov=200"); }, refused_naming("179", "bad_link"));
  EXPECT_THAT([] { Pilot("earth;tilt=20"); }, refused_naming("proj=fisheye", "bad_link"));
  EXPECT_THAT([] { Pilot("earth;style=sepia"); }, refused_naming("chart", "bad_link"));
  for (const char* name : {"Stereographic", "fisheye", "panorama"})
    EXPECT_EQ(Pilot(std::string("earth;fov=360;proj=") + name).value("fov"), "360deg");
}

}  // namespace
}  // namespace orrery::scene::space
