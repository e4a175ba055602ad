// Standing on the ground: how links put a viewer there, and what keeps them there.
#include "server/sky/ground.hpp"

#include <fmt/core.h>

#include "server/astro/calendar.hpp"
#include "server/scene/space/links/links.hpp"
#include "tests/server/scene/space/pilot.hpp"

namespace orrery::scene::space {
namespace {

using testing::StartsWith;

/// The sine of the horizon's tilt, and how upright the picture is.
glm::dvec2 tilt_of(const Pilot& pilot) {
  const ViewState view = read_space_link(assets::library(), protocol::read_link(pilot.link()), {}).view;
  const glm::dvec3 zenith = Ground(assets::library(), view).icrf_from_enu(view.offset_m)[2];
  return {glm::dot(pilot.camera().right(), zenith), glm::dot(pilot.camera().up(), zenith)};
}

double sun_elevation_deg(const std::string& position, double utc_days) {
  const auto link = fmt::format("{};t={:.7f}", position, utc_days);
  const ViewState view = read_space_link(assets::library(), protocol::read_link(link), {}).view;
  const glm::dvec3 zenith = Ground(assets::library(), view).icrf_from_enu(view.offset_m)[2];
  return 90 - degrees_between(zenith, System(assets::library(), view).origin_m());
}

}  // namespace

TEST(OnTheGround, TheZenithIsUpWithoutAnOrientation) {
  for (const char* link : {"moon@-34.6,-58.4,2m;from=earth;t=2024-09-24T09:57Z;fov=100deg",
                           "sun@-60,10,11km;from=earth;t=9000", "earth@-40,10,2m;from=moon;t=9000",
                           "moon@-34.6,-58.4,2m;from=earth;t=2024-09-24T04:00Z;s=T;time:rate=600"}) {
    Pilot pilot(link);
    if (pilot.status("/tracking") == true) pilot.wait(20);
    EXPECT_NEAR(tilt_of(pilot).x, 0, 1e-3) << link;
    EXPECT_GT(tilt_of(pilot).y, 0) << link;
  }
}

TEST(OnTheGround, IsWhereAPositionWithoutAHeightIs) {
  Pilot flown("mars");
  flown.command("go", "sun/earth@48.8584,2.2945");
  for (const std::string& link :
       {std::string("earth@48.8584,2.2945"), std::string("earth@48°51'30.24\"N 2°17'40.2\"E"),
        std::string("moon@48.8584N,2.2945E;from=earth"), std::string("moon;from=earth@48.8584,2.2945"),
        std::string("https://www.google.com/maps/@48.8584,2.2945,17z"), flown.link()}) {
    const Pilot pilot(link);
    EXPECT_EQ(pilot.status("/landed"), true) << link;
    EXPECT_THAT(pilot.link(), testing::HasSubstr("@48.8584,2.2945,2m;")) << link;
  }
  EXPECT_THAT([] { Pilot("sun@10,20"); }, refused_naming("height", "bad_link"));
}

TEST(OnTheGround, FollowingOrChoosingWhatHasSetDoesNotLeaveIt) {
  for (const char* link : {"moon;from=earth/paris;t=9000", "moon@48.85,2.35,2m;from=earth;t=9000"}) {
    Pilot pilot(link);
    pilot.command("follow", true);
    pilot.wait(600);
    EXPECT_LT(pilot.pixels_off_centre("sun/earth/moon"), 0.5);
    pilot.command("go", "asterism:crux");
    pilot.wait(2);
    EXPECT_EQ(pilot.status("/ground"), "sun/earth");
    EXPECT_EQ(pilot.status("/belowHorizon"), true);
    EXPECT_NEAR(pilot.place().latitude_deg, 48.85, 0.05);
  }
}

TEST(OnTheGround, ADayLaterIsTheSameLocalHour) {
  // New York went from UTC-4 to UTC-5 on 2 November 2025.
  Pilot pilot("earth/new-york;t=2025-11-01T21:00-04:00;time:pause");
  pilot.command("step", "+day");
  EXPECT_EQ(pilot.view->utc(), "2025-11-03T02:00:00Z");
  pilot.command("step", "-day UTC");
  EXPECT_EQ(pilot.view->utc(), "2025-11-02T02:00:00Z");
}

TEST(OnTheGround, TonightIsTheFirstDuskAfterAPolarSummer) {
  const double june_unix_s = noon_21_march_2025_unix_s + 90 * 86400.0;
  for (const std::string position : {"earth@90,0,2m", "earth@89,0,2m", "earth@78.2,15.6,2m", "earth@60,0,2m",
                                     "mars@85,0,2m", "jupiter@80,0,2m", "moon@60,0,2m"}) {
    const double dusk_days = *astro::read_iso(Pilot(position + ";t=tonight", {}, june_unix_s).view->utc());
    EXPECT_LT(sun_elevation_deg(position, dusk_days), -11.98) << position;
    for (int hours = 1; hours < 60 && dusk_days - hours / 24.0 > astro::utc_days_from_unix(june_unix_s);
         ++hours) {
      EXPECT_GT(sun_elevation_deg(position, dusk_days - hours / 24.0), -12.02) << position;
    }
  }
  // The Sun's declination reaches -12 degrees on 24 October.
  EXPECT_THAT(Pilot("earth@90,0,2m;t=tonight", {}, june_unix_s).view->utc(), StartsWith("2025-10-24"));
}

TEST(StarLimit, IsMagItselfOrCelestiarysOffset) {
  EXPECT_EQ(Pilot("asterism:orion;sm=1.5").value("mag"), "8");
  EXPECT_EQ(Pilot("asterism:orion;sm=1.5;mag=4").value("mag"), "4");
  const std::string view = "sun/earth@1,2,3Mm;t=9233.12340jd;";
  EXPECT_EQ(Pilot(view + "cq=0.2348,-0.1201,-0.2007,0.9435;fov=45deg;ev=1.33;sm=-2;s=o").value("mag"), "4.5");
  // As Orrery once wrote it.
  EXPECT_EQ(Pilot(view + "cq=0.2348123,-0.1201,-0.2007,0.9435;fov=45deg;ev=1.33;sm=5;s=o").value("mag"), "5");
}

}  // namespace orrery::scene::space
