#include <set>

#include "server/scene/space/commands.hpp"
#include "server/scene/space/links/links.hpp"
#include "server/sky/ground.hpp"
#include "tests/server/scene/space/pilot.hpp"

namespace orrery::scene::space {
namespace {

ViewController navigator_at(const std::string& link) {
  return {assets::library(),
          read_space_link(assets::library(), protocol::read_link(link + ";t=9233.1234;time:pause"), {})};
}

/// How far the camera moved, over its distance from the nearer of two bodies.
double relative_step(const ViewState& before, const ViewState& after) {
  const glm::dvec3 moved_m =
      System(assets::library(), before).position_m(after.anchor) - before.offset_m + after.offset_m;
  return glm::length(moved_m) / std::min(glm::length(before.offset_m), glm::length(after.offset_m));
}

protocol::Click click_at(const glm::dvec2& at, int count = 1) { return {{at.x, at.y}, count}; }

}  // namespace

struct Trip {
  std::string from;
  std::string to;
};

void PrintTo(const Trip& trip, std::ostream* out) { *out << trip.from << " to " << trip.to; }

class Journey : public testing::TestWithParam<Trip> {};

TEST_P(Journey, NeverJumpsAndStaysAboveTheGround) {
  ViewController controller = navigator_at(GetParam().from);
  ViewState before = controller.shown();
  run_command(controller, {"go", GetParam().to});
  for (int ms = 0; ms <= 1802; ms += 2) {
    const ViewState now = controller.shown();
    for (const int axis : {1, 2}) {
      ASSERT_LT(degrees_between(before.icrf_from_eye[axis], now.icrf_from_eye[axis]), 3) << ms << " ms";
    }
    ASSERT_LT(relative_step(before, now), 0.25) << ms << " ms";
    ASSERT_GT(Ground(assets::library(), now).height_m(now.offset_m), 0.98) << ms << " ms";
    if (ms != 1800) {
      ASSERT_EQ(controller.in_transit(), ms < 1800);
    }
    before = now;
    controller.advance(0.002);
  }
}
INSTANTIATE_TEST_SUITE_P(Flights, Journey,
                         testing::ValuesIn(std::vector<Trip>{{"earth", "saturn"},
                                                             {"earth", "venus"},
                                                             {"earth", "moon"},
                                                             {"earth", "sun"},
                                                             {"earth", "earth/paris"},
                                                             {"earth", "earth/sydney"},
                                                             {"earth/paris", "earth/sydney"},
                                                             {"earth/paris", "earth/london"},
                                                             {"earth/paris", "moon/tycho"},
                                                             {"earth/paris", "earth"},
                                                             {"earth/sydney", "jupiter"},
                                                             {"io", "europa"},
                                                             {"mars", "phobos"},
                                                             {"earth", "hip:32349"},
                                                             {"hip:32349", "hip:27989"},
                                                             {"hip:27989", "earth/paris"},
                                                             {"earth", "milkyway"},
                                                             {"milkyway", "earth"},
                                                             {"earth", "asterism:orion"},
                                                             {"earth;scale=0", "saturn"},
                                                             {"earth@0,0,20Mm;fov=0.1", "mars"}}));

TEST(Flights, TurnFirstAndThenCrossEveryPowerOfTen) {
  Pilot pilot("earth;t=9233;time:pause");
  pilot.command("target", "hip:32349");
  pilot.wait(1);
  const double start_m = pilot.object("hip:32349").distance;
  pilot.press("g");
  pilot.wait(0.72);
  EXPECT_DOUBLE_EQ(pilot.object("hip:32349").distance, start_m);
  pilot.wait(0.36);
  std::set<int> powers;
  for (int frame = 0; frame < 44; ++frame) {
    pilot.wait(1.0 / 60);
    EXPECT_LT(pilot.pixels_off_centre("hip:32349"), 0.5);
    powers.insert(static_cast<int>(std::log10(pilot.object("hip:32349").distance)));
  }
  EXPECT_THAT(powers, testing::IsSupersetOf({16, 15, 14, 13, 12, 11, 10}));
  EXPECT_GT(pilot.object("hip:32349").radius, 100);
}

TEST(Flights, RiseAsTheyTurnWhenTheGroundIsInTheWay) {
  // The galaxy is seen from above the Sun, and it is night in Sydney.
  ViewController controller = navigator_at("earth/sydney");
  run_command(controller, {"go", "milkyway"});
  controller.advance(0.54);
  const ViewState view = controller.shown();
  EXPECT_GT(Ground(assets::library(), view).height_m(view.offset_m), 100e3);
}

TEST(Flights, LeaveTheNightSideOfTheBodyThatTheyAreAt) {
  // It is noon at longitude 0.
  for (const auto& [from, least_deg, most_deg] : {std::tuple{"180", -60, 60}, {"-50", -51, -49}}) {
    Pilot pilot(std::string("earth@0,") + from + ",30Mm;time:pause");
    pilot.press("g");
    pilot.wait(2);
    EXPECT_GT(pilot.place().longitude_deg, least_deg);
    EXPECT_LT(pilot.place().longitude_deg, most_deg);
  }
}

TEST(Flights, TellWhereTheyEndFromTheStart) {
  Pilot pilot("earth;t=9233;time:pause");
  pilot.command("go", "saturn");
  const std::string promised = pilot.link();
  pilot.wait(2);
  EXPECT_EQ(pilot.link(), promised);
  EXPECT_EQ(promised, Pilot("saturn;t=9233;time:pause").link());
}

TEST(Flights, LeadFromOneLinkToAnother) {
  const Pilot earlier("earth/paris;t=9000;time:pause");
  Pilot later("mars;t=9400;scale=0.5;fov=20;time:pause");
  const picture::Camera end = later.camera();
  later.view->arrive_from(*earlier.view);
  EXPECT_LT(degrees_between(later.camera().up(), earlier.camera().up()), 1e-6);
  EXPECT_NEAR(later.camera().focal, earlier.camera().focal, 1e-6);
  later.wait(1.799);
  EXPECT_LT(degrees_between(later.camera().up(), end.up()), 0.01);
  EXPECT_LT(later.pixels_off_centre("sun/mars"), 0.5);
}

TEST(Targets, AreChosenByKeyAndFacedIn600Ms) {
  Pilot pilot("earth;time:pause");
  for (const auto& [keys, id] : {std::pair{"1", "sun/earth/moon"},
                                 {"u", "sun/earth"},
                                 {"9", "sun/earth"},
                                 {"h", "sun"},
                                 {"6", "sun/saturn"},
                                 {"0", "sun/earth"}}) {
    pilot.press(keys);
    pilot.wait(0.601);
    EXPECT_EQ(pilot.target(), id);
    EXPECT_LT(pilot.pixels_off_centre(id), 0.01);
  }
  pilot.drag({640, 360}, {840, 360}, protocol::DragMode::look);
  pilot.press("c");
  pilot.wait(0.3);
  EXPECT_NEAR(pilot.pixels_off_centre("sun/earth"), 100, 3);
}

TEST(Targets, ThatAreLookedAtWidenOnlyAFieldThatIsTooNarrow) {
  const auto field_deg = [](const std::string& from_deg, const char* id) {
    Pilot pilot("jupiter;from=earth/paris;t=2025-01-14T22:00Z;time:pause;fov=" + from_deg);
    pilot.command("lookAt", id);
    pilot.wait(2);
    EXPECT_EQ(pilot.status("/tracking"), true) << id;
    EXPECT_EQ(pilot.status("/landed"), true) << id;
    return std::stod(pilot.value("fov"));
  };
  EXPECT_NEAR(field_deg("0.1", "moon"), 1.05, 0.1);
  EXPECT_GT(field_deg("0.1", "orion"), 20);
  EXPECT_EQ(field_deg("0.1", "sun"), 45) << "it has set, so the horizon should show";
  EXPECT_EQ(field_deg("0.1", "mars"), 0.1);
  EXPECT_EQ(field_deg("80", "moon"), 80);
}

TEST(Landing, FacesTheHorizonAndTakesOffAgain) {
  Pilot pilot("earth");
  pilot.command("go", "moon");
  pilot.command("land");
  pilot.wait(2);
  EXPECT_EQ(pilot.status("/landed"), true);
  EXPECT_NEAR(pilot.place().height_m, 2, 1e-3);
  EXPECT_THAT(pilot.view->description(),
              testing::ContainsRegex("on the Moon, looking (north|south|east|west)"));
  pilot.command("takeOff");
  pilot.wait(2);
  EXPECT_EQ(pilot.status("/landed"), false);
  EXPECT_NEAR(pilot.object("sun/earth/moon").radius, 300, 30);
  pilot.command("home");
  EXPECT_EQ(pilot.link(), Pilot("earth", {}, pilot.context.unix_s).link());
}

TEST(Landing, OnAMoonFacesItsPlanet) {
  Pilot pilot("moon@30,65,500km");
  pilot.command("land");
  pilot.wait(2);
  EXPECT_NEAR(pilot.object("sun/earth").at.x, 640, 0.5);
  EXPECT_FALSE(pilot.object("sun/earth").hidden);
}

TEST(Scale, BacksOffToTheWholeSystemAndThenHoldsStill) {
  Pilot pilot("earth;t=9233;time:pause");
  pilot.command("scale", 0.95);
  pilot.command("scale", 0.0);
  pilot.wait(2);
  EXPECT_EQ(pilot.link(), Pilot("sun;t=9233;scale=0;time:pause").link());
  pilot.command("go", "earth");
  pilot.wait(2);
  const std::string close = pilot.link();
  for (const double scale : {0.05, 0.5, 0.99, 0.0}) {
    pilot.command("scale", scale);
    pilot.wait(1);
    EXPECT_NEAR(pilot.object("sun/earth").radius, 290, 25) << scale;
  }
  EXPECT_EQ(pilot.link(), close);
}

TEST(Picking, FindsWhatIsUnderAFinger) {
  Pilot stars("asterism:orion");
  const picture::Camera before = stars.camera();
  stars.send(click_at(stars.object("hip:27989").at + glm::dvec2(-7, 7)));
  EXPECT_EQ(stars.target(), "hip:27989");
  EXPECT_EQ(stars.camera().world_from_eye, before.world_from_eye);
  stars.send(click_at(stars.object("hip:24436").at, 2));
  stars.wait(2);
  EXPECT_GT(stars.object("hip:24436").radius, 100);

  Pilot ringed("saturn@80,0,600Mm;t=6000");
  const auto hovered = [&](double radii) {
    const protocol::Point at{640 + radii * ringed.object("sun/saturn").radius, 360};
    return nlohmann::json::parse(*ringed.send(protocol::Hover{at}).reply).value("name", "");
  };
  EXPECT_EQ(hovered(0.5), "Saturn");
  EXPECT_EQ(hovered(1.8), "Saturn");
  EXPECT_NE(hovered(2.7), "Saturn");
  EXPECT_EQ(*ringed.send(protocol::Hover{}).reply, R"({"type":"hover"})");
}

TEST(Picking, TakesAPlaceByItsNameAndLandsThere) {
  Pilot pilot("earth@48,3,1500km");
  const auto labels = pilot.picture().labels;
  const auto paris = std::ranges::find_if(
      labels, [](const auto& label) { return std::string_view(label.text).ends_with("Paris"); });
  ASSERT_NE(paris, labels.end());
  pilot.send(click_at({paris->box.x + paris->box.z - 2, paris->box.y + 5}, 2));
  EXPECT_EQ(pilot.target(), "sun/earth/paris");
  EXPECT_EQ(pilot.status("/landed"), true);
}

TEST(Picking, GoesByThePictureThatWasShown) {
  const Pilot pilot("asterism:orion");
  const auto hovered = [&](const Context& context) {
    return nlohmann::json::parse(*pilot.view->apply(protocol::Hover{{{3, 3}}}, context).reply)
        .value("id", "");
  };
  Context context = pilot.context;
  EXPECT_NE(hovered(context), "sun/mars");
  // No picture of this view has Mars there.
  const Target mars = sky::body_target(assets::library().find_body("mars").value());
  context.shown = std::make_shared<const picture::Picture>(
      picture::Picture{.objects = {{.at = {3, 3}, .handle = mars.packed()}}});
  EXPECT_EQ(hovered(context), "sun/mars");
}

TEST(Picking, TakesALabelForWhatItNamesWhateverItSays) {
  const Pilot pilot("asterism:orion");
  const Target mars = sky::body_target(assets::library().find_body("mars").value());
  picture::Picture shown;
  shown.labels.push_back({.text = "Jupiter", .box = {0, 0, 40, 12}, .handle = mars.packed()});
  Context context = pilot.context;
  context.shown = std::make_shared<const picture::Picture>(std::move(shown));
  EXPECT_THAT(*pilot.view->apply(protocol::Hover{{{3, 3}}}, context).reply, testing::HasSubstr("sun/mars"));
}

TEST(Picking, FindsTheTargetBeforeAnyPictureIsShown) {
  for (const char* link : {"jupiter", "jupiter;from=earth"}) {
    const Pilot pilot(link);
    EXPECT_THAT(*pilot.view->apply(protocol::Hover{{{641, 360}}}, pilot.context).reply,
                testing::HasSubstr("Jupiter"));
  }
}

TEST(Picking, FindsAStarThatHasNoName) {
  // 51 Pegasi, of magnitude 5.5, is listed only while it is the target. The name of Pegasus would cover it.
  const Pilot aimed("hip:113357;from=earth;t=9000;s=a");
  Pilot pilot(std::string("sun/earth") + aimed.link().substr(aimed.link().find('@')));
  pilot.send(click_at({642, 361}));
  EXPECT_EQ(pilot.target(), "hip:113357");
}

TEST(Picking, TheSunsMarkerFliesHome) {
  Pilot pilot("milkyway");
  pilot.send(click_at(pilot.object("sun").at));
  pilot.wait(2);
  EXPECT_GT(pilot.object("sun/earth").radius, 200);
}

}  // namespace orrery::scene::space
