// Links that bring a view back: at another time, and on another screen.
#include <random>

#include "tests/server/scene/space/pilot.hpp"

namespace orrery::scene::space {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr picture::Viewport phone{390, 844, 390, 844};

Pilot resumed(const Pilot& pilot, double later_s = 0, LinkTime time = LinkTime::resumed) {
  return Pilot::on_screen(pilot.view->link(time), pilot.context.viewport, pilot.context.unix_s + later_s);
}

/// How far the camera is from having the Sun at its back.
double phase_deg(const Pilot& pilot) {
  Pilot turned(pilot.link());
  turned.command("target", "sun");
  turned.wait(1);
  return 180 - degrees_between(turned.camera().forward(), pilot.camera().forward());
}

}  // namespace

TEST(ThePresent, StaysThePresentThroughALink) {
  for (const char* link :
       {"", "saturn;t=now", "earth/paris;look=90,20", "sun;scale=0", "earth/tokyo;t=tonight"}) {
    Pilot pilot(link);
    pilot.drag({600, 300}, {650, 320});
    const Pilot later = resumed(pilot, 120);
    EXPECT_EQ(later.view->utc(), "2025-03-21T12:02:00Z") << link;
    EXPECT_EQ(later.status("/clock/live"), true) << link;
    EXPECT_THAT(pilot.link(), HasSubstr(";t=9211.00000jd;"));
  }
}

TEST(ThePresent, IsLeftByAnyOtherTimeAndRegainedByNow) {
  for (const char* keys : {" ", "l", "j", "lk"}) {
    Pilot pilot("mars");
    pilot.press(keys);
    pilot.wait(10);
    EXPECT_EQ(pilot.status("/clock/live"), false);
    EXPECT_EQ(resumed(pilot, 120).view->utc(), pilot.view->utc());
    pilot.command("now");
    pilot.wait(2);
    EXPECT_EQ(pilot.view->utc(), "2025-03-21T12:00:12Z");
    EXPECT_EQ(pilot.status("/clock/live"), true);
  }
  EXPECT_EQ(Pilot("earth/paris;t=tonight").status("/clock/live"), false);
}

TEST(ThePresent, KeepsItsBearingToTheSunOffTheGround) {
  for (const char* link : {"saturn", "earth", "moon@20,70,9Mm", "uranus;t=100"}) {
    const Pilot pilot(link);
    for (const LinkTime time : {LinkTime::now, LinkTime::tonight}) {
      for (const double later_s : {5 * 3600.0, 200 * 86400.0}) {
        const Pilot later = resumed(pilot, later_s, time);
        EXPECT_NEAR(phase_deg(later), phase_deg(pilot), 0.1) << link;
        EXPECT_LT(later.pixels_off_centre(pilot.target()), 0.5) << link;
      }
    }
  }
}

TEST(ThePresent, KeepsFacingAFarTarget) {
  for (const char* link : {"saturn;from=earth;fov=0.02", "moon@40,100,2m;from=earth;fov=1"}) {
    const Pilot pilot(link);
    EXPECT_LT(resumed(pilot, 120).pixels_off_centre(pilot.target()), 6) << link;
  }
}

TEST(ThePresent, InAStoredLinkIsStillOverTheSameGround) {
  const Pilot pilot("sun/earth@10,20,30Mm;t=now;cq=0,0.6,0,0.8;fov=45deg");
  EXPECT_NEAR(pilot.place().longitude_deg, 20, 1e-6);
}

TEST(Journeys, AreCountedWithBothTheirEnds) {
  Pilot pilot("earth;t=9000;time:pause");
  pilot.command("target", "mars");
  EXPECT_TRUE(pilot.status("/journey").is_null());
  for (const int count : {1, 2}) {
    const std::string from = pilot.link();
    pilot.command("go", count == 1 ? "mars" : "saturn");
    EXPECT_EQ(pilot.status("/journey"),
              (nlohmann::json{{"count", count}, {"from", from}, {"to", pilot.link()}}));
  }
}

TEST(Fitting, KeepsAWideScreensSubjectOnAPhone) {
  for (const auto& [id, radii] : {std::pair{"sun/saturn", 2.27}, {"sun/earth", 1.0}, {"sun", 1.0}}) {
    const std::string link = Pilot(id).link();
    const double share = Pilot::on_screen(link, phone).object(id).radius * radii / (phone.width / 2);
    EXPECT_LT(share, 1) << id;
    EXPECT_GT(share, 0.75) << id;
    EXPECT_EQ(Pilot(link, phone).value("fov"), "45deg");
    EXPECT_EQ(Pilot::on_screen(link, {}).link(), link);
  }
  const Pilot system = Pilot::on_screen(Pilot("sun;scale=0").link(), phone);
  for (const char* id : {"sun/saturn", "sun/uranus", "sun/neptune"})
    EXPECT_TRUE(system.camera().sees(system.object(id).at)) << id;
}

TEST(Fitting, LeavesACloseUpAlone) {
  for (const char* link : {"earth@10,20,900km", "earth/paris;look=180,20"}) {
    EXPECT_EQ(Pilot::on_screen(link, phone).value("fov"), "45deg") << link;
  }
  Pilot pilot = Pilot::on_screen("saturn", phone);
  EXPECT_THAT(pilot.link(), Not(HasSubstr("fit=")));
  pilot.send(protocol::Zoom{2});
  EXPECT_EQ(resumed(pilot).value("fov"), "45deg");
}

TEST(WrittenLinks, ReopenAsTheSameViewAfterAnyInput) {
  std::mt19937 random(2026);
  const auto between = [&](double least, double most) {
    return std::uniform_real_distribution(least, most)(random);
  };
  const auto any = [&](std::initializer_list<const char*> words) {
    return std::string(words.begin()[random() % words.size()]);
  };
  const auto any_target = [&] {
    return any({"sun", "earth", "moon", "phobos", "saturn", "earth/paris", "earth/quito", "moon/tycho",
                "hip:71683", "milkyway", "asterism:crux", "earth@89.99,10"});
  };
  for (int round = 0; round < 150; ++round) {
    // One draw a statement, so that every compiler makes the same links.
    std::string start = any_target();
    start += any({"", "", ";from=earth", ";from=earth/sydney", ";from=io"});
    start += any({"", "", ";t=9000", ";t=-900000"});
    start += any({"", "", ";s=T", ";s=LT", ";s=F"});
    start += any({"", "", ";fov=0.005", ";fov=0.0001", ";fov=150"});
    start += any({"", "", "", ";scale=0", ";sm=1", ";atmosphere=0"});
    Pilot pilot = Pilot::on_screen(start, round % 2 == 0 ? phone : picture::Viewport{});
    for (int step = 0; step < 3; ++step) {
      for (const LinkTime time : {LinkTime::fixed, LinkTime::resumed}) {
        const Pilot again = resumed(pilot, 0, time);
        EXPECT_LT(pixels_apart(pilot.picture(), again.picture()), 0.5) << start << "\n"
                                                                       << pilot.view->link(time);
        for (const char* part :
             {"/target", "/layers", "/landed", "/tracking", "/following", "/scale", "/clock/rate"})
          EXPECT_EQ(again.status(part), pilot.status(part)) << start;
      }
      const std::array<protocol::Input, 4> inputs{
          protocol::Drag{between(-200, 200), between(-200, 200)},
          protocol::Zoom{std::pow(10, between(-2, 2))},
          protocol::Command{any({"go", "target"}), any_target()},
          protocol::Command{
              any({"track", "follow", "takeOff", "faster", "overview", "schematic", "narrow"})}};
      pilot.send(inputs.at(random() % inputs.size()));
      pilot.wait(2);
    }
  }
}

TEST(WrittenLinks, ReopenWhenTrackingUnderfootOrFarBeyondTheGalaxy) {
  for (const char* link : {"earth/paris;s=T", "milkyway;fov=0.005"}) {
    const Pilot pilot(link);
    EXPECT_LT(degrees_between(Pilot(pilot.link()).camera().up(), pilot.camera().up()), 0.01) << link;
  }
  for (const char* link : {"moon/tycho;s=T;fov=0.0001;scale=0", "earth/paris;s=LT;fov=0.005;scale=0"}) {
    const Pilot pilot(link);
    EXPECT_LT(pixels_apart(pilot.picture(), Pilot(pilot.link()).picture()), 0.5) << link;
  }
}

}  // namespace orrery::scene::space
