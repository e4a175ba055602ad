#include <glm/trigonometric.hpp>

#include "tests/server/scene/space/pilot.hpp"

namespace orrery::scene::space {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

picture::Picture still_of(const Pilot& pilot) {
  return pilot.view->picture(pilot.context.viewport, picture::Detail::still);
}

std::vector<std::string> texts_of(const std::string& link) {
  std::vector<std::string> texts;
  for (const picture::Label& label : still_of(Pilot(link)).labels) texts.emplace_back(label.text);
  return texts;
}

/// The point that a label names. `drop` is how far under that point it is set.
glm::dvec2 point_named(const picture::Picture& picture, const char* text, double drop = 0) {
  const auto label = std::ranges::find(picture.labels, picture::Text(text), &picture::Label::text);
  if (label == picture.labels.end()) throw std::runtime_error(std::string("no label ") + text);
  return glm::dvec2(label->at) - glm::dvec2(0, drop);
}

/// Azimuth from the middle's, and altitude, in a picture whose middle is on the horizon.
glm::dvec2 level_degrees(const picture::Camera& camera, const glm::dvec2& at) {
  const glm::dvec3 ray = glm::normalize(camera.ray(at) * camera.world_from_eye);
  return glm::degrees(glm::dvec2(std::atan2(ray.x, -ray.z), std::asin(ray.y)));
}

double pixels_from_a_line(const picture::Picture& picture, const glm::vec2& at) {
  float least = 1e9;
  for (const picture::Drawing& drawing : picture.drawings) {
    const auto* lines = std::get_if<picture::Lines>(&drawing);
    for (const picture::Segment& line :
         lines != nullptr ? lines->segments : picture::List<picture::Segment>()) {
      const glm::vec2 along = line.to - line.from;
      const float share = std::clamp(glm::dot(at - line.from, along) / glm::dot(along, along), 0.0F, 1.0F);
      least = std::min(least, glm::distance(line.from + along * share, at));
    }
  }
  return least;
}

}  // namespace

// Mars was stationary on 6 December 2024 and 24 February 2025.
TEST(Trail, ShowsMarsGoingBackwardsAndMarksWhereItWas) {
  Pilot pilot("mars;from=earth;t=2025-01-16;trail=120d;hold=ecliptic;fov=25deg;s=al");
  const picture::Picture trail = still_of(pilot);
  // East is to the left.
  EXPECT_LT(point_named(trail, "1 Nov").x, point_named(trail, "1 Oct").x);
  EXPECT_GT(point_named(trail, "1 Feb").x, point_named(trail, "1 Jan").x);
  EXPECT_LT(point_named(trail, "11 May").x, point_named(trail, "1 Apr").x);
  pilot.command("time", "2025-04-01");
  EXPECT_LT(glm::distance(pilot.object("sun/mars").at, point_named(trail, "1 Apr", 13)), 0.5);
}

TEST(Trail, OfADayFromTheGroundKeepsToTheHorizonWithLocalHours) {
  Pilot pilot("sun;from=earth/tokyo;t=2025-03-21T03:00Z;look=180,40;fov=90deg;trail=6h");
  const glm::dvec2 marked = point_named(still_of(pilot), "14:00", -13);
  pilot.command("time", "2025-03-21T14:00+09:00");
  EXPECT_LT(glm::distance(pilot.object("sun").at, marked), 0.5);
}

TEST(Trail, OpensForEveryKindOfTargetAndSpan) {
  for (const char* view :
       {"moon", "sun", "io;from=earth", "halley", "voyager-1", "sirius;from=earth/paris", "m31",
        "earth/paris", "sun;from=moon/tycho;hold=horizon", "mars;from=sun;scale=0", "iss"}) {
    for (const char* span : {"1s", "1d", "100y"}) {
      const Pilot pilot(std::string(view) +
                        ";foci=1;areas=1;speed=1;axis=1;shadows=1;analemma=1;trail=" + span);
      for (const picture::Label& label : pilot.picture().labels)
        EXPECT_THAT(std::string(label.text), Not(HasSubstr("nan"))) << view << span;
    }
  }
}

// At noon the Sun is 90° less the latitude up, and 23.44° more or less at a solstice.
TEST(SunPath, PeaksWhereTheLatitudeAndTheSeasonSay) {
  const picture::Picture paths = still_of(
      Pilot("earth@51.5,0;t=2025-05-01;look=180,0;fov=140deg;atmosphere=0;s=al;sunPath=solstices,equinox"));
  for (const auto& [day, degrees] : {std::pair{"21 Jun", 61.94}, {"20 Mar", 38.5}, {"21 Dec", 15.06}}) {
    const glm::dvec2 noon = level_degrees(paths.camera, point_named(paths, day, -13));
    EXPECT_NEAR(noon.x, 0, 0.1) << day;
    EXPECT_NEAR(noon.y, degrees, 0.1) << day;
  }
}

// On 1 November a sundial is 16.4 minutes fast, and the Sun 14.4° south. That is 4.1° west of the meridian.
TEST(Analemma, FollowsTheEquationOfTime) {
  const picture::Picture year =
      still_of(Pilot("earth@51.5,0;t=2025-09-10T12:00Z;look=180,0;fov=130deg;atmosphere=0;s=alp;analemma=1",
                     {2000, 2000, 2000, 2000}));
  const glm::dvec2 november = level_degrees(year.camera, point_named(year, "1 Nov"));
  EXPECT_NEAR(november.x, 4.35, 0.1);
  EXPECT_NEAR(november.y, 24.0, 0.15);
}

TEST(StarTrails, LeadBackToWhereAStarWas) {
  const std::string view = "earth/london;look=0,40;fov=90deg;s=ao;t=2025-01-15T";
  const picture::Picture trails = Pilot(view + "23:00Z;starTrails=3h").picture();
  EXPECT_LT(pixels_from_a_line(trails, Pilot(view + "20:30Z").object("hip:54061").at), 0.5);
  EXPECT_GT(pixels_from_a_line(trails, Pilot(view + "23:40Z").object("hip:54061").at), 1.5);
}

TEST(Meridian, PutsThePoleAtTheLatitude) {
  const picture::Picture north =
      still_of(Pilot("earth@40,10;look=0,0;fov=120deg;atmosphere=0;meridian=1;horizonGrid=1"));
  EXPECT_NEAR(level_degrees(north.camera, point_named(north, "North celestial pole")).y, 40, 0.01);
  EXPECT_THAT(texts_of("earth@40,10;look=100,20;fov=40deg;horizonGrid=1"), Contains("90°"));
}

TEST(BodyMarks, GiveTheTiltAndPutTheJuneSunOverTheTropic) {
  EXPECT_THAT(texts_of("earth@0,90,22Mm;frame=sun;t=2025-06-21;axis=1"), Contains("23.4°"));
  EXPECT_THAT(texts_of("mars@0,90,12Mm;frame=sun;axis=1"), Contains("25.2°"));
  const std::string june = "earth@0,0,22Mm;t=2025-06-21T12:02Z;s=alpo;";
  EXPECT_LT(glm::distance(point_named(still_of(Pilot(june + "sunlight=1")), "Sun overhead", 13),
                          point_named(still_of(Pilot(june + "tropics=1")), "Tropic of Cancer", -13)),
            1);
}

// In the eclipse of 7 September 2025, the Moon was wholly in the umbra from 17:31 to 18:53.
TEST(ShadowCones, TouchTheMoonAsTotalityBegins) {
  const Pilot pilot("moon;from=earth;t=2025-09-07T17:31Z;fov=3deg;shadows=1;s=alo");
  const picture::Object moon = pilot.object("sun/earth/moon");
  EXPECT_NEAR(pixels_from_a_line(pilot.picture(), moon.at), moon.radius, 0.03 * moon.radius);
}

TEST(OrbitMarks, GiveThePublishedFigures) {
  EXPECT_THAT(texts_of("earth@90,0,450Gm;from=sun;cq=-1,0,0,1;t=2025-04-04;foci=1"),
              testing::IsSupersetOf({"Perihelion 147 million km", "Aphelion 152 million km"}));
  EXPECT_THAT(texts_of("earth@89,0,450Gm;from=sun;t=2025-01-04;speed=1"), Contains("30.3 km/s"));
  EXPECT_THAT(texts_of("earth@89,0,450Gm;from=sun;t=2025-07-03;speed=1"), Contains("29.3 km/s"));
  EXPECT_THAT(texts_of("mercury@89,0,190Gm;from=sun;foci=1"),
              testing::IsSupersetOf({"Perihelion 46 million km", "Aphelion 69.8 million km"}));
}

TEST(OrbitMarks, SweepEqualAreas) {
  // From so far away, the picture keeps the ratios of areas.
  const picture::Picture orbit = Pilot("mercury@89,0,100Tm;from=sun;fov=0.2deg;areas=1").picture();
  std::vector<double> areas;
  glm::vec4 wash{-1};
  for (const picture::Drawing& drawing : orbit.drawings) {
    const auto* fills = std::get_if<picture::Fills>(&drawing);
    for (std::size_t first = 0; fills != nullptr && first < fills->corners.size(); first += 3) {
      const picture::Corner* corner = &fills->corners[first];
      if (std::exchange(wash, corner->colour) != corner->colour) areas.push_back(0);
      areas.back() +=
          std::abs(glm::determinant(glm::mat2(corner[1].at - corner->at, corner[2].at - corner->at)));
    }
  }
  ASSERT_EQ(areas.size(), 12);
  EXPECT_LT(std::ranges::max(areas) / std::ranges::min(areas), 1.005);
}

TEST(Ruler, ReadsAnglesAndDistances) {
  EXPECT_THAT(Pilot("earth/london;ruler=dubhe,merak").view->description(), HasSubstr("reads 5.4°"));
  EXPECT_THAT(texts_of("earth@50,1,2Mm;ruler=earth/london,earth/paris"), Contains("344 km"));
  // The nearest perigee since 1948.
  EXPECT_THAT(Pilot("earth;t=2016-11-14T11:22Z;ruler=moon").view->description(),
              HasSubstr("reads 357,000 km"));
  EXPECT_THAT(Pilot("earth;ruler=asterism:orion,sirius").view->description(), testing::EndsWith("°."));
}

TEST(Hold, KeepsItsThingStillAsTimeRuns) {
  const auto drift_px = [](const std::string& link, const std::string& id) {
    Pilot pilot(link);
    const glm::dvec2 before = pilot.object(id).at;
    for (int step = 0; step < 10; ++step) pilot.wait(0.1);
    return glm::distance(pilot.object(id).at, before);
  };
  const std::string sirius = "sirius;from=earth/cairo;t=2025-01-15T20:00Z;atmosphere=0;time:rate=3600";
  EXPECT_GT(drift_px(sirius, "hip:32349"), 100);
  EXPECT_LT(drift_px(sirius + ";hold=stars", "hip:32349"), 0.1);
  EXPECT_LT(drift_px("earth/paris@40,0,9Mm;time:rate=7200;hold=horizon", "sun/earth/paris"), 0.1);
  EXPECT_LT(drift_px("sun@0,170,300Mm;from=earth;frame=sun;time:rate=3e6;hold=sun", "sun"), 0.5);
}

TEST(Hold, OfTheTargetKeepsTheMoonUpAllMonth) {
  Pilot pilot("moon;from=earth;t=2025-01-06;s=T;hold=target;time:rate=86400");
  for (int day = 0; day < 30; day += 3) {
    pilot.wait(3);
    EXPECT_FALSE(pilot.object("sun/earth/moon").hidden) << day;
  }
}

TEST(Hold, LevelsTheEclipticAndThenTheHorizonAgain) {
  Pilot pilot("earth/paris;look=120,30");
  const picture::Picture level = pilot.picture();
  pilot.command("hold", "ecliptic");
  pilot.wait(1);
  const glm::dvec3 ecliptic_pole{0, -0.39778, 0.91748};
  EXPECT_NEAR(glm::dot(pilot.camera().right(), ecliptic_pole), 0, 1e-3);
  pilot.command("hold", "0");
  pilot.wait(1);
  EXPECT_LT(pixels_apart(level, pilot.picture()), 5);
}

TEST(Days, SiderealOnesKeepTheStarsAndSolarOnesTheHour) {
  const std::string sirius = "sirius;from=earth/cairo;t=2025-01-15T20:00Z";
  Pilot stepped(sirius);
  stepped.command("step", "+sidereal-day");
  EXPECT_EQ(stepped.view->utc(), "2025-01-16T19:56:04Z");
  Pilot running(sirius + ";time:rate=864000,every=sidereal");
  running.wait(1.234);
  EXPECT_LT(running.pixels_off_centre("hip:32349"), 0.2);
  EXPECT_THAT(running.link(), HasSubstr("every=sidereal"));
  running.command("every", "1d");
  const std::string hour = running.view->utc().substr(10);
  running.wait(0.777);
  EXPECT_EQ(running.view->utc(), "2025-02-03" + hour);
}

TEST(DiagramKeys, ComeBackFromTheirLinkAndGoWithTheirCommands) {
  Pilot first(
      "earth/paris;TRAIL=36 H;starTrails=90min;sunPath=Today, 2025/2/14,;ruler=Moon, Sun;hold=Stars;axis=1");
  const nlohmann::json keys{{"trail", "36h"},
                            {"starTrails", "90min"},
                            {"sunPath", "today,2025-02-14"},
                            {"ruler", "sun/earth/moon,sun"},
                            {"hold", "stars"}};
  EXPECT_EQ(Pilot(first.link()).status("/diagrams"), keys);
  for (const auto& [id, text] : keys.items()) first.command(id, "0");
  EXPECT_EQ(first.status("/diagrams"), nullptr);
}

TEST(DiagramKeys, NameWhatIsWrong) {
  for (const auto& [key, words] : {std::pair{"trail=120", "trail"},
                                   {"trail=101y", "100y"},
                                   {"starTrails=2d", "24h"},
                                   {"sunPath=krypton", "sunPath"},
                                   {"hold=moon", "hold"},
                                   {"ruler=sun,moon,mars", "ruler"}}) {
    EXPECT_THAT([key = key] { Pilot(std::string("mars;") + key); }, refused_naming(words, "bad_link"));
  }
  EXPECT_THAT([] { Pilot("mars;ruler=krypton"); }, refused_naming("krypton", "unknown_target"));
  EXPECT_THAT([] { Pilot("mars").command("trail", "long"); }, refused_naming("trail", "bad_command"));
}

}  // namespace orrery::scene::space
