#include <fstream>
#include <random>

#include <fmt/core.h>

#include "protocol/text.hpp"
#include "tests/server/scene/space/pilot.hpp"

namespace orrery::scene::space {
namespace {

using testing::HasSubstr;

/// Links that people have published, with the cameras that they mean.
std::vector<std::string> published_links() {
  std::ifstream file("tests/server/scene/space/links.tsv");
  std::vector<std::string> rows;
  for (std::string row; std::getline(file, row);) {
    if (row.starts_with('#')) rows.push_back(row);
  }
  return rows;
}

glm::dvec3 vector_in(std::string_view text) {
  const auto parts = protocol::read_numbers("vector", text, 3);
  return {parts[0], parts[1], parts[2]};
}

}  // namespace

class PublishedLink : public testing::TestWithParam<std::string> {};

TEST_P(PublishedLink, GivesItsCameraAndKeepsItWhenWrittenAgain) {
  const auto cells = protocol::split(GetParam(), '\t');
  for (const std::string& link : {std::string(cells[0]), Pilot(cells[0]).link()}) {
    const Pilot pilot(link);
    EXPECT_LT(degrees_between(pilot.camera().forward(), vector_in(cells[3])), 0.05) << link;
    EXPECT_LT(degrees_between(pilot.camera().up(), vector_in(cells[4])), 0.05) << link;
    if (cells[1] == "-") continue;
    EXPECT_LT(pilot.degrees_off_centre(std::string(cells[1])), protocol::as_number(cells[2])) << link;
  }
}
INSTANTIATE_TEST_SUITE_P(Links, PublishedLink, testing::ValuesIn(published_links()));

TEST(Links, AreWrittenAsCelestiaryWritesThem) {
  EXPECT_EQ(
      Pilot("earth@30.2638,-97.7526,3282m;t=9233.1234;cq=0,0,0,2;s=oxa;ev=1.5;time:rate=8,pause").link(),
      "sun/earth@30.2638,-97.7526,3.282km;t=9233.12340jd;cq=0,0,0,1;fov=45deg;ev=1.5;s=ao;time:pause,rate=8");
}

TEST(Links, AnyViewComesBackWithinHalfAPixel) {
  std::mt19937 random(20250321);
  const auto between = [&](double least, double most) {
    return std::uniform_real_distribution(least, most)(random);
  };
  const auto any = [&](std::initializer_list<const char*> words) {
    return words.begin()[random() % words.size()];
  };
  for (int round = 0; round < 250; ++round) {
    const auto target = {"earth", "moon",      "sun",         "saturn",  "phobos",
                         "io",    "hip:32349", "earth/paris", "milkyway"};
    const auto anchor = {"earth", "earth", "moon", "sun", "jupiter", "phobos", "pluto", "hip:71683"};
    const std::string start =
        fmt::format("{}@{},{},{}m{};t={};fov={};s={};scale={}", any(target), between(-90, 90),
                    between(-180, 180), std::pow(10, between(0, round % 3 == 0 ? 21 : 9)),
                    round % 2 == 0 ? "" : std::string(";from=") + any(anchor),
                    between(-1, 1) * (round % 5 == 0 ? 2e6 : 2e4), std::pow(10, between(-3.9, 2.2)),
                    any({"", "", "L", "T", "F", "LT", "aoe"}), any({"1", "1", "1", "0", "0.37"}));
    Pilot pilot(start, {1920, 1080, 1920, 1080});
    pilot.wait(between(0, 0.001));
    pilot.drag({900, 500}, {between(700, 1100), between(300, 700)});
    pilot.send(protocol::Zoom{between(0.8, 1.2)});
    // A field that was widened past 100 degrees takes a moment to bend.
    if (pilot.link().find("stereographic") != std::string::npos) pilot.wait(0.5);

    const Pilot again(pilot.link(), pilot.context.viewport);
    EXPECT_LT(pixels_apart(pilot.picture(), again.picture()), 0.5) << start << "\n" << pilot.link();
    for (const char* part : {"/target", "/layers", "/landed", "/tracking", "/following", "/scale"}) {
      EXPECT_EQ(again.status(part), pilot.status(part)) << start;
    }
  }
}

TEST(Links, KeepTheGroundUnderALowCamera) {
  Pilot pilot("earth/paris;t=9000.123456789;look=0,-90;fov=1");
  pilot.drag({640, 360}, {700, 300}, protocol::DragMode::orbit);
  pilot.wait(1234.56789);
  const glm::dvec2 paris = pilot.object("sun/earth/paris").at;
  EXPECT_LT(glm::distance(paris, {700, 300}), 1);
  EXPECT_LT(glm::distance(Pilot(pilot.link()).object("sun/earth/paris").at, paris), 0.5);
}

TEST(Links, WithNothingInThemShowTheSunlitEarthNow) {
  const Pilot pilot("");
  EXPECT_EQ(pilot.view->utc(), "2025-03-21T12:00:00Z");
  EXPECT_TRUE(pilot.view->opened_at_real_time());
  EXPECT_FALSE(Pilot("earth;t=0").view->opened_at_real_time());
  EXPECT_LT(pilot.pixels_off_centre("sun/earth"), 0.01);
  // At noon UTC on the equinox the Sun stands over 0 N, 2 E.
  EXPECT_LT(std::hypot(pilot.place().latitude_deg, pilot.place().longitude_deg - 2), 40);
}

TEST(Links, FrameTheWholeTargetOnAnyScreen) {
  for (const picture::Viewport& screen : {picture::Viewport{}, picture::Viewport{360, 740, 360, 740}}) {
    for (const auto& [id, radii] : {std::pair{"sun/mars", 1.0}, {"sun/saturn", 2.27}, {"hip:32349", 1.0}}) {
      const double extent = Pilot(id, screen).object(id).radius * radii;
      EXPECT_GT(extent, 0.2 * std::min(screen.width, screen.height)) << id;
      EXPECT_LT(extent, 0.5 * screen.width) << id;
    }
    const Pilot schematic("sun;scale=0", screen);
    for (const char* id : {"sun/mercury", "sun/neptune", "sun/pluto"})
      EXPECT_GT(schematic.object(id).radius, 1);
  }
  EXPECT_LT(Pilot("asterism:orion").degrees_off_centre("hip:26311"), 10);
}

TEST(Links, LookByTheCompass) {
  EXPECT_LT(Pilot("earth@48.85,2.35,2m;look=0,48.85").degrees_off_centre("hip:11767"), 1);
  // At the equinox the Sun rises due east; at Greenwich, 6 h 7 min by the equation of time.
  EXPECT_LT(Pilot("sun@51.48,0,2m;from=earth;t=2025-03-20T06:07:30Z;look=90,0;atmosphere=0")
                .degrees_off_centre("sun"),
            0.2);
}

TEST(Links, StandAtAPlaceThatTheyLookFrom) {
  const Pilot pilot("moon;from=earth/paris;t=2025-03-13T23:00Z");
  EXPECT_EQ(pilot.status("/landed"), true);
  EXPECT_EQ(pilot.status("/belowHorizon"), false);
  EXPECT_EQ(Pilot("moon;from=earth/paris;t=2025-03-13T11:00Z").status("/belowHorizon"), true);
  EXPECT_NEAR(pilot.place().latitude_deg, 48.85, 0.05);
  EXPECT_LT(pilot.pixels_off_centre("sun/earth/moon"), 0.01);
}

TEST(Links, TakeTonightAsTheEndOfNauticalDusk) {
  // cos H = (sin -12 - sin lat sin dec) / (cos lat cos dec), with dec 0.57 and noon at 11:57:40, gives 19:14.
  EXPECT_THAT(Pilot("earth@48.85,2.35,2m;t=tonight;s=L").view->utc(),
              testing::StartsWith("2025-03-21T19:14"));
  for (const std::string place : {"earth/tokyo", "moon@85,0,2m", "sun@0,0,1Gm"}) {
    EXPECT_EQ(Pilot(place + ";t=tonight").view->utc(), "2025-03-21T12:00:00Z") << place;
  }
  // At 70 N the Sun must come down to a declination of 8 degrees, which it does on 1 September.
  const Pilot midsummer("earth@70,20,2m;t=tonight;s=L", {}, noon_21_march_2025_unix_s + 90 * 86400.0);
  EXPECT_THAT(midsummer.view->utc(), testing::StartsWith("2025-09-01"));
}

TEST(Links, WaitTonightForTheirTargetToRise) {
  // Antares (16h 31m, -26.5) is 10 degrees up in Paris two hours before its transit, which is at 04:22.
  const std::string shared = Pilot("antares;from=earth/paris;t=100;s=T").view->link(LinkTime::tonight);
  for (const std::string& link : {std::string("antares;from=earth/paris;t=tonight;up=10"), shared}) {
    const Pilot pilot(link);
    EXPECT_THAT(pilot.view->utc(), testing::StartsWith("2025-03-22T02:2")) << link;
    EXPECT_LT(pilot.pixels_off_centre("hip:80763"), 0.5);
  }
  // One is up at dusk, one never rises, and the last link does not ask to wait.
  for (const std::string link : {"sirius;up=10", "canopus;up=10", "antares"}) {
    EXPECT_THAT(Pilot(link + ";from=earth/paris;t=tonight").view->utc(),
                testing::StartsWith("2025-03-21T19:1"));
  }
}

TEST(Links, LookFromABodyThatTheyGiveNoPositionOn) {
  // At the March equinox the Sun is over the equator, and at noon UTC near longitude 0.
  const Pilot pilot("sun;from=earth");
  EXPECT_EQ(pilot.value("from"), "sun/earth");
  EXPECT_NEAR(pilot.place().latitude_deg, 0, 1);
  EXPECT_NEAR(pilot.place().longitude_deg, 0, 3);
  EXPECT_LT(pilot.pixels_off_centre("sun"), 0.01);
}

TEST(Links, ForNowAndTonightKeepThePlaceAndTheBearing) {
  const Pilot pilot("earth@48.85,2.35,2m;t=100;look=0,48.85;fov=20;time:pause");
  for (const LinkTime time : {LinkTime::now, LinkTime::tonight}) {
    const Pilot later(pilot.view->link(time));
    EXPECT_THAT(later.view->utc(), testing::StartsWith("2025-03-21"));
    EXPECT_LT(later.degrees_off_centre("hip:11767"), 1);
  }
  EXPECT_LT(Pilot(Pilot("mars;t=100").view->link(LinkTime::now)).pixels_off_centre("sun/mars"), 0.5);
}

TEST(Links, SetEveryLayerAfresh) {
  EXPECT_EQ(Pilot("earth;s=ao").status("/layers/orbits"), false);
  const Pilot pasted("earth;s=e");
  for (const char* on : {"/layers/figures", "/layers/orbits", "/layers/equatorialGrid"})
    EXPECT_EQ(pasted.status(on), true);
  for (const char letter : std::string("alpoUvecgLTF")) {
    EXPECT_EQ(Pilot(std::string("mars@1,2,3Mm;s=GxCYiSI") + letter).value("s"), std::string{letter});
  }
}

TEST(Links, ReachAFaintStarAndSurviveAnUnknownTarget) {
  EXPECT_LT(Pilot("hip:46635@10,20,30Mm;from=sun/earth;t=9000").pixels_off_centre("hip:46635"), 0.01);
  const std::string camera = "@10,20,30Mm;from=sun/earth;t=9000.00000jd;cq=0,0.6,0,0.8;fov=2deg";
  const Pilot lost("comet:nobody" + camera);
  EXPECT_THAT(lost.status("/notice").get<std::string>(), HasSubstr("comet:nobody"));
  EXPECT_EQ(lost.camera().world_from_eye, Pilot("mars" + camera).camera().world_from_eye);
  EXPECT_THAT([] { Pilot("krypton"); }, refused_naming("krypton", "unknown_target"));
  EXPECT_THAT([] { Pilot("mars;from=krypton"); }, refused_naming("krypton", "unknown_target"));
}

TEST(Links, LiftACameraThatIsUnderground) {
  for (const char* link : {"earth@10,20,-400m", "earth@10,20,-9Mm", "jupiter@10,20,0"}) {
    EXPECT_NEAR(Pilot(link).place().height_m, 1, 1e-3) << link;
    EXPECT_NEAR(Pilot(link).place().latitude_deg, 10, 1e-9) << link;
  }
}

TEST(Links, NameTheValueThatIsWrong) {
  for (const std::string field :
       {"t=1e12", "t=", "cq=0,0,0,0", "cq=1,2,3", "cq=1e200,0,0,1", "fov=180", "fov=0", "ev=x", "sm=99",
        "scale=2", "look=10", "look=0,91", "from=milkyway", "belt=2"}) {
    EXPECT_THAT([&] { Pilot("earth;" + field); },
                refused_naming(field.substr(0, field.find('=')) + " is", "bad_link"));
  }
  EXPECT_THAT([] { Pilot("earth;time:rate=fast"); }, refused_naming("rate", "bad_link"));
}

TEST(Links, AreDescribedInASentence) {
  const auto words = [](const std::string& link) {
    return Pilot(link + ";t=2024-04-08T18:42:37Z").view->description();
  };
  const std::string when = ", on 8 April 2024, 18:42 UTC.";
  EXPECT_EQ(words("moon@0,0,12.3456Mm"), "The Moon from 12,346 km away" + when);
  EXPECT_EQ(words("earth/paris;look=225,30"),
            "The view from Paris, France, on the Earth, looking south-west" + when);
  EXPECT_EQ(words("jupiter@0,0,57Mm;from=earth"), "Jupiter from 57,000 km above the Earth" + when);
  EXPECT_EQ(words("asterism:orion"), "The constellation Orion from the solar system" + when);
}

}  // namespace orrery::scene::space
