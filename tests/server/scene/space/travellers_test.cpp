#include "server/sky/search/lookup.hpp"
#include "tests/server/scene/space/pilot.hpp"

namespace orrery::scene::space {
namespace {

long satellites_in(const Pilot& pilot) {
  return std::ranges::count_if(pilot.picture().objects,
                               [](const picture::Object& one) { return one.id.starts_with("sat:"); });
}

long mists_in(const Pilot& pilot) {
  return std::ranges::count_if(pilot.picture().drawings,
                               [](const auto& one) { return std::holds_alternative<picture::Mist>(one); });
}

TEST(Satellites, ShowOnlyWhenAskedForAndWithinThirtyDays) {
  EXPECT_EQ(satellites_in(Pilot("earth;t=2022-06-17")), 0);
  EXPECT_GT(satellites_in(Pilot("earth;t=2022-06-17;satellites=1")), 2000);
  EXPECT_EQ(satellites_in(Pilot("earth;t=2022-07-21;satellites=1")), 0);
  EXPECT_EQ(satellites_in(Pilot("iss;t=2022-07-15")), 1);
  const Pilot late("iss;t=2022-07-16;s=F");
  EXPECT_EQ(satellites_in(late), 0);
  EXPECT_THAT(late.status("/notice").get<std::string>(), testing::HasSubstr("--satellites"));
  EXPECT_THAT(late.view->description(), testing::StartsWith("The Earth from"));
  EXPECT_LT(late.pixels_off_centre("sun/earth"), 1);
}

TEST(Satellites, CanBeClickedInTheCrowd) {
  Pilot pilot("earth;t=2022-06-17;satellites=1;s=alpoU");
  const auto objects = pilot.picture().objects;
  const auto dot = std::ranges::find_if(
      objects, [](const picture::Object& one) { return one.id.starts_with("sat:") && one.at.x < 200; });
  ASSERT_NE(dot, objects.end());
  pilot.send(protocol::Click{{dot->at.x, dot->at.y}});
  EXPECT_THAT(pilot.target(), testing::StartsWith("sat:"));
}

TEST(Satellites, CanBeRiddenAndLeft) {
  Pilot pilot("iss;t=2022-06-17T12:00Z");
  EXPECT_LT(pilot.view->seconds_until_moved({}), 2);
  pilot.press("f");
  pilot.wait(10);
  const double earth_deg = truth::degrees_between(
      pilot.camera().forward(), System(assets::library(), {.time = astro::Instant::from_utc(8203),
                                                           .anchor = sky::earth_target(assets::library())})
                                    .position_m(sky::target_named(assets::library(), "iss")));
  EXPECT_NEAR(earth_deg, 114, 3);
  const picture::Camera before = pilot.camera();
  pilot.wait(1393);  // A quarter of an orbit.
  EXPECT_LT(pilot.pixels_off_centre("sat:25544"), 1);
  EXPECT_NEAR(truth::degrees_between(before.up(), pilot.camera().up()), 89, 4);
  EXPECT_LT(pixels_apart(pilot.picture(), Pilot(pilot.link()).picture()), 0.5);

  for (int turn = 0; turn < 12; ++turn) pilot.send(protocol::Zoom{0.5});
  EXPECT_EQ(pilot.value("from"), "sun/earth");
}

TEST(Travellers, KeepTheirPictureThroughALink) {
  for (const char* link :
       {"hale-bopp;t=1997-04-01", "ceres;t=2026-01-01", "bennu;t=2026-01-01", "voyager-1;t=2026-01-01",
        "voyager-1;t=1970-01-01", "iss;t=2022-06-17", "kuiper-belt;t=2026-01-01",
        "halley;t=1986-03-15;scale=0", "neowise;from=earth/paris;t=2020-07-18T22:00Z"}) {
    Pilot pilot(link);
    pilot.drag({600, 300}, {640, 330});
    pilot.wait(3);
    EXPECT_LT(pixels_apart(pilot.picture(), Pilot(pilot.link()).picture()), 0.5) << link;
  }
}

TEST(Comets, ShowUnaskedAndLeadFromTheTailToTheNucleus) {
  const Pilot evening("earth/paris;t=1997-03-30T20:00Z;look=315,20");
  EXPECT_EQ(mists_in(evening), 1);
  EXPECT_FALSE(evening.object("sun/hale-bopp").hidden);

  Pilot pilot("hale-bopp;t=1997-04-01");
  EXPECT_LT(pilot.object("sun/hale-bopp").radius, 0.1);
  pilot.press("g");
  pilot.wait(10);
  EXPECT_GT(pilot.object("sun/hale-bopp").radius, 100);
  EXPECT_EQ(mists_in(Pilot("halley;t=2026-01-01")), 0);
}

}  // namespace
}  // namespace orrery::scene::space
