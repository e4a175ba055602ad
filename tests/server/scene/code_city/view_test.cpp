#include <random>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/opened_by.hpp"
#include "tests/server/scene/code_city/support.hpp"

namespace orrery::scene::code_city {
namespace {

using city::samples::grid;
using city::samples::refusal_of;
using protocol::Click;
using protocol::Command;
using protocol::Point;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class CityView : public CityTest {
 protected:
  /// As "3ecf6f 0.85", with "dashed" after it.
  std::vector<std::string> arcs(const View& view) const {
    std::vector<std::string> all;
    for (const picture::Arc& arc : blocks(view).style->arcs) {
      const glm::ivec3 rgb = glm::vec3(arc.colour) * 255.0F + 0.5F;
      all.push_back(fmt::format("{:02x}{:02x}{:02x} {:.2f}{}", rgb.r, rgb.g, rgb.b, arc.colour.a,
                                arc.dashed ? " dashed" : ""));
    }
    return all;
  }

  static std::string selection(const View& view) {
    return view.status().value("/selection/id"_json_pointer, "");
  }
  static double apart(const Point& a, const Point& b) { return std::hypot(a.x - b.x, a.y - b.y); }
};

// Counts of 1, 3 and 15 weigh a quarter, a half and one.
TEST_F(CityView, ColoursArrowsByProvenanceAndFadesThemByCount) {
  EXPECT_THAT(arcs(*open()),
              ElementsAre(StartsWith("e0483e 0.44 dashed"), StartsWith("3ecf6f 0.5"), "3ecf6f 0.85"));
  EXPECT_THAT(arcs(*open(";externals=0")), ElementsAre(StartsWith("3ecf6f"), StartsWith("3ecf6f")));
  EXPECT_THAT(arcs(*open(";landscape=1")), ElementsAre());
}

TEST_F(CityView, TanglesAreRedAndThicker) {
  const auto view = open(";tangles=1");
  EXPECT_THAT(arcs(*view).back(), StartsWith("ff2d4b"));
  EXPECT_GT(blocks(*view).style->arcs.back().width, 1.5 * blocks(*view).style->arcs.front().width);
  EXPECT_THAT(arcs(*open(";tangles=1;sel=b:A")), Contains(StartsWith("ff2d4b")));
  EXPECT_THAT(arcs(*open(";tangles=1;sel=b:X")), Contains("ff2d4b 0.08"));
}

TEST_F(CityView, ADistrictShowsAmberInAndBlueOutPaledWhenInferred) {
  // 3fb6ff, 65% of the way to 8a93a0.
  EXPECT_THAT(arcs(*open(";arrows=0;sel=d:app")), ElementsAre("709fc1 0.67 dashed", "ffa245 1.00"));
  EXPECT_THAT(arcs(*open(";arrows=0;sel=d:app;fanOut=0")), ElementsAre("ffa245 1.00"));
  EXPECT_THAT(arcs(*open(";arrows=0;sel=d:core;fanIn=0")), ElementsAre("3fb6ff 1.00"));
}

TEST_F(CityView, ABigCityDrawsItsHeaviestArcsAndSaysHowMany) {
  const auto view = open_text(grid(1500));
  ASSERT_EQ(arcs(*view).size(), 700);
  // The lightest drawn leaves building 800, in a square of 39.
  EXPECT_EQ(blocks(*view).style->arcs.front().from.x, 2.5F + 5 * (800 % 39));
  EXPECT_THAT(texts(*view), Contains(StartsWith("700 of 1,499 arrows")));
  view->apply(Command{"select", "0"}, context);
  EXPECT_EQ(arcs(*view).size(), 1000);
  EXPECT_EQ(blocks(*view).style->arcs.front().from.x, 2.5F + 5 * (500 % 39));
  EXPECT_THAT(texts(*view), Contains("1,000 of 1,499 arrows in, heaviest first"));
  EXPECT_EQ(blocks(*view).style->tints.size(), 1500);
  // The lightest of all is drawn when it is the selection's.
  view->apply(Command{"select", "1"}, context);
  EXPECT_EQ(arcs(*view).size(), 701);
}

TEST_F(CityView, TheLegendComesFromTheBindings) {
  EXPECT_THAT(texts(*open()), Contains("height: loc, 3–1,200 lines, sqrt, 1 unmeasured"));
  EXPECT_THAT(texts(*open()), Contains("arrows with an unknown end, skipped: 1"));
  EXPECT_THAT(texts(*open(";legend=0")), testing::IsSupersetOf({"Café", "core"}));
  EXPECT_THAT(texts(*open(";legend=0;labels=0")), ElementsAre());
}

TEST_F(CityView, HoverBrightensAndAClickLocks) {
  const auto view = open();
  const Point roof = place_of(*view, roof_of_a);
  const Outcome hovered = view->apply(protocol::Hover{roof}, context);
  EXPECT_EQ(nlohmann::json::parse(*hovered.reply)["metrics"][0]["value"], 1200);
  EXPECT_THAT(arcs(*view), Contains("3ecf6f 1.00"));
  EXPECT_FALSE(view->apply(protocol::Hover{roof}, context).changed);
  view->apply(protocol::Hover{}, context);
  EXPECT_EQ(arcs(*view), arcs(*open()));

  view->apply(Click{roof}, context);
  view->apply(protocol::Hover{}, context);
  EXPECT_EQ(selection(*view), "b:A");
  EXPECT_THAT(arcs(*view), Contains("3ecf6f 1.00"));
  view->apply(Click{place_of(*view, on_app)}, context);
  EXPECT_EQ(selection(*view), "d:app");
  view->apply(Click{place_of(*view, on_app)}, context);
  EXPECT_EQ(selection(*view), "");
}

TEST_F(CityView, ADoubleClickFramesAndRResets) {
  const auto view = open();
  const Point roof = place_of(*view, roof_of_a);
  for (const int count : {1, 2}) view->apply(Click{roof, count}, context);
  EXPECT_TRUE(view->in_transit());
  view->advance(2, context);
  EXPECT_LT(apart(place_of(*view, {8, 5.35, 8}), {640, 360}), 0.5);
  view->apply(protocol::Key{"r"}, context);
  view->advance(2, context);
  EXPECT_LT(apart(place_of(*view, roof_of_a), roof), 0.5);
  EXPECT_FALSE(view->in_transit());
}

TEST_F(CityView, ZoomAndPanKeepWhatIsUnderThePointer) {
  const auto view = open();
  const Point roof = place_of(*view, roof_of_a);
  const double before = glm::distance(blocks(*view).eye, roof_of_a);
  view->apply(protocol::Zoom{2, roof}, context);
  EXPECT_LT(apart(place_of(*view, roof_of_a), roof), 0.01);
  EXPECT_NEAR(glm::distance(blocks(*view).eye, roof_of_a), before / 2, 0.01);
  const Point moved{roof.x + 90, roof.y + 40};
  view->apply(protocol::Drag{90, 40, protocol::DragMode::pan, false, moved}, context);
  EXPECT_LT(apart(place_of(*view, roof_of_a), moved), 0.01);
}

TEST_F(CityView, AnyViewComesBackFromItsLinkAndItsNamesNeverOverlap) {
  std::mt19937 random(6);
  std::uniform_real_distribution<double> unit(-1, 1);
  const auto view = open_text(grid(400), ";tangles=1");
  for (int round = 0; round < 150; ++round) {
    const Point at{640 + 500 * unit(random), 360 + 300 * unit(random)};
    view->apply(protocol::Drag{200 * unit(random), 100 * unit(random),
                               round % 3 == 0 ? protocol::DragMode::pan : protocol::DragMode::orbit},
                context);
    view->apply(protocol::Zoom{std::pow(3, unit(random)), at}, context);
    view->apply(Click{at}, context);
    const auto again = opened_by(*scene, view->link(LinkTime::fixed), context);
    EXPECT_EQ(again->status(), view->status());
    const picture::Picture picture = shown(*view);
    EXPECT_GT(blocks(*view).eye.y, 0);
    const glm::dvec3 seen =
        blocks(*view).eye + picture.camera.ray({at.x, at.y}) * std::max(blocks(*view).near * 200, 1.0);
    EXPECT_LT(apart(place_of(*again, seen), at), 0.5) << view->link(LinkTime::fixed);
    for (const picture::Label& a : picture.labels) {
      for (const picture::Label& b : std::span(picture.labels.data(), &a)) {
        EXPECT_TRUE(a.box.x >= b.box.x + b.box.z || b.box.x >= a.box.x + a.box.z ||
                    a.box.y >= b.box.y + b.box.w || b.box.y >= a.box.y + a.box.w)
            << std::string_view(a.text) << " meets " << std::string_view(b.text);
      }
    }
  }
}

TEST_F(CityView, AnIdSurvivesALinkWhateverItHolds) {
  const std::string id = "Ruby:A/b c;d=e@f#g%2F,é";
  const auto view =
      open_text(city::samples::with(city::samples::shop, R"("id": "b:X")", R"("id": ")" + id + '"'));
  view->apply(Command{"select", id}, context);
  EXPECT_EQ(selection(*opened_by(*scene, view->link(LinkTime::fixed), context)), id);
}

TEST_F(CityView, ACycleMarksItsMembersAndCuts) {
  const auto view = open();
  view->apply(Command{"cycle", "type-1"}, context);
  EXPECT_TRUE(view->in_transit());
  EXPECT_THAT(arcs(*view), ElementsAre(StartsWith("f3e6a0"), StartsWith("ff2d4b")));
  EXPECT_EQ(blocks(*view).style->tints.size(), 2);
  EXPECT_THAT(view->link(LinkTime::fixed), HasSubstr(";cycle=type-1"));
  EXPECT_THAT(refusal_of([&] { view->apply(Command{"cycle", "type-2"}, context); }),
              StartsWith("unknown_target"));
}

TEST_F(CityView, AMissingCitySaysSoAndKeepsItsLink) {
  open();
  const std::string link = "city@1,0,2;city=0123456789abcdef;d=50;az=10;el=30;sel=x";
  const auto view = opened_by(*scene, link, context);
  EXPECT_TRUE(shown(*view).drawings.empty());
  EXPECT_EQ(view->status()["missing"][0], "0123456789abcdef");
  view->apply(protocol::Drag{50, 0}, context);
  EXPECT_EQ(view->link(LinkTime::fixed), link);
  EXPECT_THAT(refusal_of([&] { view->require_whole(); }),
              HasSubstr("0123456789abcdef is not on this server"));
}

TEST_F(CityView, ANavigatorWorksAlone) {
  const auto view = opened_by(*scene, "city;nav=" + store->add(city::samples::shop_navigator)->hash, context);
  view->apply(Command{"go", "b:B"}, context);
  EXPECT_EQ(view->status()["selection"]["node"], 2);
  EXPECT_EQ(refusal_of([&] { view->require_whole(); }), "accepted");
}

TEST_F(CityView, NamesWhatIsWrong) {
  for (const char* key : {"city=12", "el=120", "d=0", "cycle=3", "tangles=maybe"}) {
    EXPECT_THAT(refusal_of([&] { open(std::string(";") + key); }), StartsWith("bad_link")) << key;
  }
  EXPECT_EQ(refusal_of([&] { open(";sel=b:Z")->require_whole(); }),
            R"(unknown_target: This city has no "b:Z".)");
  EXPECT_THAT(refusal_of([&] { open()->apply(Command{"land"}, context); }), StartsWith("bad_command"));
}

}  // namespace
}  // namespace orrery::scene::code_city
